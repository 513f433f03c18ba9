/** The limit of a fit to separated classes. See separation/limiting-fit.ts: here margins are removed, not rows. */

import type { TaskContext } from '../../base/task-context';
import { createMagnitudeConverter } from '../../design/basis';
import { computeCancellation, createCholesky } from '../../design/gram/factorise';
import type { Design } from '../../model/design';
import { convertEachPredictor, createParameterLayout } from '../../model/parameter-layout';
import type { Cholesky, ColumnProjection } from '../../numeric/cholesky';
import { getDiagonal } from '../../numeric/square-matrix';
import { addScaled, computeMaxNorm, dot } from '../../numeric/vectors';
import { createLikelihood, evaluateLikelihood, type LossEvaluation } from '../../objective/likelihood';
import { fitClassNullModel } from '../../objective/multiclass/class-null-model';
import { takeDampedStep } from '../../solvers/damped-step';
import type { Divergence } from '../best-fit';
import { MARGIN_TOLERANCE } from '../separation/separation';
import { ClassMargins } from './class-margins';
import { computeParameterErrors, createParameterConverter } from './class-units';

/** At this margin a probability underflows to 0, whatever the finite parameters add. */
const INFINITE_MARGIN = 2000;
/** The minimum separated margin of the θ that is shown, where some margins are not separated. */
const DRAWN_MARGIN = 23;
const RANK_TOLERANCE = 1e-12;
const NULL_TOLERANCE = 1e-7;
const MAX_ITERATIONS = 100;

export interface ClassLimit {
  coefficients: Float64Array;
  divergence: Divergence;
}

/** Factors the columns of the Hessian that `isAllowed` and are independent, and projects the others on them. */
function factoriseHessian(
  { hessian, gradient: { length: size } }: LossEvaluation,
  isAllowed: (column: number) => boolean,
): { factor: Cholesky; dependent: ColumnProjection[] } {
  const factor = createCholesky(hessian!.matrix, size, 1);
  const diagonal = getDiagonal(hessian!.matrix.high, size);
  const dependent: ColumnProjection[] = [];
  for (let column = 0; column < size; column++) {
    const projection = factor.project(column);
    const minPivot = RANK_TOLERANCE * computeCancellation(projection, factor.kept, diagonal);
    if (isAllowed(column) && projection.residual.high > minPivot) factor.keep(projection);
    else dependent.push(projection);
  }
  return { factor, dependent };
}

/** The parameters that have a component, in the data's units, in a null vector of the Hessian. */
function findDivergingParameters(design: Design, kept: number[], dependent: ColumnProjection[]): number[] {
  const { recipe, frame, sums } = design;
  const layout = createParameterLayout(recipe);
  const convert = createParameterConverter(design);
  const convertMagnitudes = createMagnitudeConverter(recipe.terms, frame);
  const norms = layout.parameters.map(({ term }) =>
    Math.sqrt(sums.unweightedProducts[term * (recipe.terms.length + 1)]),
  );
  const diverging = new Set<number>();
  for (const { column, coefficients } of dependent) {
    const vector = new Float64Array(layout.size).fill(-1, column, column + 1);
    coefficients.high.forEach((value, index) => {
      if (Math.abs(value) * norms[kept[index]] > NULL_TOLERANCE * norms[column]) vector[kept[index]] = value;
    });
    const magnitudes = convertEachPredictor(layout, vector, convertMagnitudes);
    convert(vector).forEach(
      (value, j) => Math.abs(value) > NULL_TOLERANCE * Math.abs(magnitudes[j]) && diverging.add(j),
    );
  }
  return [...diverging].sort((a, b) => a - b);
}

/** `direction` must separate as many margins as can be. Where the others have no optimum, every parameter diverges. */
export async function findClassLimit(
  design: Design,
  direction: Float64Array,
  context: TaskContext,
): Promise<ClassLimit> {
  const classMargins = new ClassMargins(design, context);
  const margins = await classMargins.evaluate(direction);
  const all = {
    terms: [...direction.keys()],
    direction: [...direction],
    standardErrors: Array.from(direction, () => null),
  };
  if (!margins.some((margin) => margin <= MARGIN_TOLERANCE)) {
    const minMargin = margins.reduce((min, margin) => (margin < min ? margin : min), Infinity);
    return { coefficients: direction.map((entry) => entry * Math.max(1, 8 / minMargin)), divergence: all };
  }

  const minMargin = margins.reduce(
    (min, margin) => (margin > MARGIN_TOLERANCE && margin < min ? margin : min),
    Infinity,
  );
  const likelihood = createLikelihood(design);
  const evaluateAt = (finitePart: Float64Array): Promise<LossEvaluation> =>
    evaluateLikelihood(
      likelihood,
      addScaled(finitePart, INFINITE_MARGIN / minMargin, direction),
      'hessian',
      context,
    );
  let finitePart = fitClassNullModel(design).coefficients;
  let point = await evaluateAt(finitePart);
  const {
    factor: { kept },
    dependent,
  } = factoriseHessian(point, () => true);
  let errors: number[] | null = null;
  for (let iteration = 0, previousNorm = Infinity; iteration < MAX_ITERATIONS; iteration++) {
    const { factor } = factoriseHessian(point, (column) => kept.includes(column));
    if (factor.kept.length < kept.length) break;
    const step = factor.solve(point.gradient);
    const norm = computeMaxNorm(step) / (1 + computeMaxNorm(finitePart));
    if (norm < 1e-12 || (norm < 1e-7 && norm >= previousNorm)) {
      errors = computeParameterErrors(design, factor.getInverseRows(true));
      break;
    }
    const { loss, gradient } = point;
    const isShort = dot(step, gradient) < 1e-6 * loss;
    const move = await takeDampedStep(
      finitePart,
      step,
      async (position) => ({ position, trial: await evaluateAt(position) }),
      ({ trial }) => trial.loss <= loss || (isShort && trial.loss <= loss * (1 + 1e-6)),
    );
    if (!move) break;
    [finitePart, point, previousNorm] = [move.point.position, move.point.trial, norm];
  }

  const terms = errors ? findDivergingParameters(design, kept, dependent) : all.terms;
  const finiteMargins = await classMargins.evaluate(finitePart);
  const length = margins.reduce(
    (max, margin, index) =>
      margin > MARGIN_TOLERANCE ? Math.max(max, (DRAWN_MARGIN - finiteMargins[index]) / margin) : max,
    0,
  );
  return {
    coefficients: addScaled(finitePart, length, direction),
    divergence: {
      ...all,
      terms,
      standardErrors: all.terms.map((j) => (terms.includes(j) ? null : errors![j])),
    },
  };
}
