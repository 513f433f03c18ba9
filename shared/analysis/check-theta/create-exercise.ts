import { InputError } from '../../base/notice';
import { describeLinkDomain } from '../../objective/valid-start';
import type { TaskContext } from '../../base/task-context';
import { forEachBlock } from '../../design/blocks/row-blocks';
import { getLoss, isLeastSquares } from '../../families/registry';
import { hasProducts } from '../../formula/terms';
import type { Design } from '../../model/design';
import type { ModelSpec } from '../../model/model-spec';
import type { ModelInfo } from '../../model/model-info';
import type { Objective } from '../../objective/objective';
import { getPenalty } from '../../penalties/registry';
import { computeCurvatureRange } from '../../solvers/curvature';
import { roundRateDown } from '../../solvers/solver';
import { getDiagonal } from '../../numeric/square-matrix';
import type { Deviation } from './conventions';
import type { Exercise, ExerciseProblem } from './exercise';

/** Each applies the ridge penalty in its own coordinates, as a student's loop does. */
export interface ExerciseObjectives {
  raw: Objective;
  scaled: Objective;
  /** Of `getSwappedModel`, scaled as the exercise is. */
  swapped: Objective | null;
}

type GradientWriter = (theta: Float64Array, gradient: Float64Array) => unknown;

/** The model that predicts x from y, for least squares with a single numeric predictor; else null. */
export function getSwappedModel({ spec, variables, derivedVariables, terms }: ModelInfo): ModelSpec | null {
  const [variable] = variables;
  if (!isLeastSquares(spec) || variables.length !== 1 || variable.kind !== 'number') return null;
  const isLine = !derivedVariables && !spec.expressionRoles && !(spec.terms && hasProducts(terms));
  if (!isLine) return null;
  return {
    ...spec,
    terms: undefined,
    response: variable.column,
    responseTransform: variable.transform,
    predictors: [{ column: spec.response, transform: spec.responseTransform }],
  };
}

/** XᵀWy/m, for the scaled or the raw terms. */
async function computeResponseMoments(
  design: Design,
  isScaled: boolean,
  context: TaskContext,
): Promise<Float64Array> {
  const { scaling, rowCount } = design;
  const moments = new Float64Array(scaling.scales.length);
  await forEachBlock(design, context, ({ terms, response, weights, count }) =>
    terms.forEach((term, j) => {
      const [centre, scale] = isScaled ? [scaling.centres[j], scaling.scales[j]] : [0, 1];
      for (let i = 0; i < count; i++)
        moments[j] += ((weights?.[i] ?? 1) * response[i] * (term[i] - centre)) / scale / rowCount;
    }),
  );
  return moments;
}

export async function createExercise(
  design: Design,
  objectives: ExerciseObjectives,
  settings: Pick<Exercise, 'features' | 'learningRate' | 'iterations' | 'start' | 'memo'>,
  deviation: Deviation,
  context: TaskContext,
): Promise<Exercise> {
  const { rowCount, recipe } = design;
  const loss = getLoss(recipe.spec);
  const isScaled = settings.features !== 'raw';
  const objective = isScaled ? objectives.scaled : objectives.raw;
  const { size } = objective;
  const fillSlopes = (value: number, intercept: number): Float64Array =>
    new Float64Array(size).map((_, j) => (j === 0 && recipe.spec.intercept ? intercept : value));
  // The penalty applies in the objective's own coordinates, in which each term has deviation 1 and unit 1.
  const weight =
    getPenalty(recipe.spec)?.computeQuadraticWeight?.(recipe.spec, { deviation: 1, unit: 1 }) ?? 0;
  const penalties = fillSlopes(weight / rowCount, 0);
  // The population deviation is the smaller, so it makes each scaled feature √(m / (m − 1)) times as large.
  const getFactors = (isScaled: boolean): Float64Array =>
    fillSlopes(isScaled && deviation === 'population' ? Math.sqrt(rowCount / (rowCount - 1)) : 1, 1);

  /** `writeGradient` writes the gradient of the cost with its penalty. A step allocates nothing, since that would dominate. */
  function createProblem(
    objective: Objective,
    isScaled: boolean,
    writeGradient: GradientWriter = objective.evaluateInto ??
      (async (theta, gradient) => gradient.set((await objective.evaluate(theta, context)).gradient)),
  ): ExerciseProblem {
    const factors = getFactors(isScaled);
    const [point, gradient] = [new Float64Array(size), new Float64Array(size)];
    function readLossGradient(): Float64Array {
      for (let j = 0; j < size; j++) gradient[j] = (gradient[j] - penalties[j] * point[j]) * factors[j];
      return gradient;
    }
    return {
      computeLossGradient(theta) {
        for (let j = 0; j < size; j++) point[j] = theta[j] * factors[j];
        const result = writeGradient(point, gradient);
        return result instanceof Promise ? result.then(readLossGradient) : readLossGradient();
      },
      toDataUnits: (theta) => objective.toDataUnits(theta.map((value, j) => value * factors[j])),
    };
  }

  // Some links have no value at θ = 0, so the magnitudes are then those at the start.
  let origin = await objective.evaluate(new Float64Array(size), context);
  if (!Number.isFinite(origin.cost)) origin = await objective.evaluate(settings.start, context);
  if (!Number.isFinite(origin.cost))
    throw new InputError(
      'bad-start',
      `${describeLinkDomain(recipe.spec)} In From, type the start that your code uses.`,
    );
  const getPenaltyEntry = (index: number): number => (index % (size + 1) ? 0 : penalties[index % size]);
  const lossHessian = (await objective.computeHessian(origin.theta, context)).map(
    (entry, index) => entry - getPenaltyEntry(index),
  );
  const factors = getFactors(isScaled);
  const hessian = lossHessian.map(
    (entry, index) =>
      entry * factors[index % size] * factors[Math.floor(index / size)] + getPenaltyEntry(index),
  );
  const { largest } = await computeCurvatureRange(hessian, size, context);

  // With h = Xθ the gradient is (XᵀWXθ − XᵀWy)/m. For a canonical link and no offset, H(0) is a multiple of XᵀWX/m.
  const hasCanonicalInverse = !loss.isQuadratic && !loss.computeCurvature && recipe.offset === undefined;
  const moments = hasCanonicalInverse ? await computeResponseMoments(design, isScaled, context) : null;
  const withoutInverseLink =
    moments &&
    createProblem(objective, isScaled, (theta, gradient) => {
      for (let j = 0; j < size; j++) {
        let product = 0;
        for (let k = 0; k < size; k++) product += lossHessian[j * size + k] * theta[k];
        gradient[j] = product / loss.computeInformation(0) - moments[j] + penalties[j] * theta[j];
      }
    });
  return {
    ...{ ...settings, rowCount, penalties, withoutInverseLink, context },
    hasIntercept: recipe.spec.intercept,
    problem: createProblem(objective, isScaled),
    otherScaling: createProblem(isScaled ? objectives.raw : objectives.scaled, !isScaled),
    swapped: objectives.swapped?.size === size ? createProblem(objectives.swapped, isScaled) : null,
    magnitudes: { features: getDiagonal(hessian, size).map(Math.sqrt), errors: Math.sqrt(2 * origin.cost) },
    stabilityLimit: loss.isQuadratic ? 2 / largest : null,
    safeRate: loss.curvatureBound === undefined ? null : roundRateDown(1 / largest),
  };
}
