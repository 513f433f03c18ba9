/**
 * Under partial separation the likelihood approaches that of the rows that are not separated. A coefficient that
 * those rows determine converges to their estimate of it, and every other has none (Geyer, 2009).
 */

import type { TaskContext } from '../../base/task-context';
import { createMagnitudeConverter, computeNormsInDataUnits, createUnitConverter } from '../../design/basis';
import { evaluationPass } from '../../design/blocks/evaluation-pass';
import { sumOverRows } from '../../design/blocks/row-pass';
import { selectSourceRows, type RowSource } from '../../design/blocks/row-source';
import { getLink } from '../../families/registry';
import { restrictToKeptTerms } from '../../model/build-design';
import type { Design } from '../../model/design';
import { createGramProblem } from '../../model/gram-problem';
import { type DesignFactor, findRank } from '../../design/gram/factorise-design';
import { toDoubleDoubleArray } from '../../numeric/double-double';
import { addScaled } from '../../numeric/vectors';
import type { Divergence } from '../best-fit';
import { maximiseLikelihood } from '../maximise-likelihood';
import { MARGIN_TOLERANCE, type Separation } from './separation';

/** The separated rows are moved until their fitted means are this close to their responses. */
const RESIDUAL_MEAN = 1e-10;
/** A component of a null vector below this fraction of its size is rounding. */
const NULL_TOLERANCE = 1e-8;

/** A direction that separates some of a source's rows, and its η in each row. */
interface Stage {
  source: RowSource;
  direction: Float64Array;
  margins: Float64Array;
}

async function computeLinearPredictor(
  source: RowSource,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<Float64Array> {
  const linearPredictor = new Float64Array(context.threads.allocate(8 * source.rowCount));
  const outputs = { linearPredictor, variance: null, response: null, weights: null };
  await sumOverRows(evaluationPass, { source, coefficients, whitening: null, outputs }, context, 'Fitting');
  return linearPredictor;
}

/** Moves `start` along the stages' directions until every separated row has at least `minMargin`. */
async function moveAlongDirections(
  stages: Stage[],
  start: Float64Array,
  minMargin: number,
  context: TaskContext,
): Promise<Float64Array> {
  let coefficients = start;
  for (const { source, direction, margins } of stages.toReversed()) {
    const eta = await computeLinearPredictor(source, coefficients, context);
    const length = margins.reduce(
      (max, margin, row) =>
        Math.abs(margin) > MARGIN_TOLERANCE
          ? Math.max(max, (Math.sign(margin) * minMargin - eta[row]) / margin)
          : max,
      0,
    );
    coefficients = addScaled(coefficients, length, direction);
  }
  return coefficients;
}

/** The terms that have a component, in the data's units, in a null vector of the remaining rows. */
function findDivergingTerms(
  { recipe: { terms }, frame, sums }: Design,
  { factor, redundant }: DesignFactor,
): number[] {
  const convert = createUnitConverter(terms, frame);
  const convertMagnitudes = createMagnitudeConverter(terms, frame);
  const norms = terms.map((_, term) => Math.sqrt(sums.unweightedProducts[term * (terms.length + 1)]));
  const diverging = new Set<number>();
  for (const { column, coefficients } of redundant) {
    const vector = new Float64Array(terms.length);
    vector[column] = -1;
    coefficients.high.forEach((value, index) => {
      const term = factor.kept[index];
      if (Math.abs(value) * norms[term] > NULL_TOLERANCE * norms[column]) vector[term] = value;
    });
    const magnitudes = convertMagnitudes(vector);
    convert(toDoubleDoubleArray(vector)).high.forEach((value, term) => {
      if (Math.abs(value) > NULL_TOLERANCE * magnitudes[term]) diverging.add(term);
    });
  }
  return [...diverging].sort((a, b) => a - b);
}

/**
 * Removes separated rows until the remainder has an optimum. The coefficients fit the remainder, and bring the
 * separated rows' means within `RESIDUAL_MEAN` of their responses.
 */
export async function findLimitingFit(
  design: Design,
  separation: Separation,
  context: TaskContext,
): Promise<{ coefficients: Float64Array; divergence: Divergence; separatedRowCount: number }> {
  const { recipe, frame } = design;
  const size = recipe.terms.length;
  const stages: Stage[] = [];
  let { source } = design;
  let { direction } = separation;
  const { isComplete } = separation;
  let limit: Float64Array = new Float64Array(size);
  let terms = recipe.terms.map((_, term) => term);
  let errors: number[] | undefined;
  while (!isComplete) {
    const margins = await computeLinearPredictor(source, direction, context);
    stages.push({ source, direction, margins });
    const remaining = Int32Array.from(margins.keys()).filter(
      (row) => Math.abs(margins[row]) <= MARGIN_TOLERANCE,
    );
    const rows = new Int32Array(context.threads.allocate(4 * remaining.length));
    rows.set(selectSourceRows(source, remaining).rows!);
    source = { ...source, rows, rowCount: rows.length };
    if (rows.length === 0) break;

    const solution = await findRank(createGramProblem(recipe, frame, source), context);
    const { kept } = solution.factor;
    if (kept.length === 0) break;
    const scatter = (values: Float64Array): Float64Array => {
      const all = new Float64Array(size);
      values.forEach((value, index) => (all[kept[index]] = value));
      return all;
    };
    const reduced = { ...design, ...restrictToKeptTerms(recipe, frame, design.table, source, solution) };
    const optimum = await maximiseLikelihood(reduced, context);
    if (optimum.separation) {
      direction = scatter(optimum.separation.direction);
      continue;
    }
    limit = scatter(optimum.point.coefficients);
    terms = findDivergingTerms(design, solution);
    const whitening = optimum.status === 'converged' && optimum.point.information!.factor.getInverseRows();
    if (whitening)
      errors = computeNormsInDataUnits(
        recipe.terms,
        frame,
        whitening.map(({ high }) => toDoubleDoubleArray(scatter(high))),
      );
    break;
  }
  const minMargin = -getLink(recipe.spec).apply(RESIDUAL_MEAN);
  return {
    coefficients: isComplete ? direction : await moveAlongDirections(stages, limit, minMargin, context),
    divergence: {
      terms,
      direction: [
        ...(isComplete ? direction : await moveAlongDirections(stages, new Float64Array(size), 1, context)),
      ],
      standardErrors: recipe.terms.map((_, term) => (errors && !terms.includes(term) ? errors[term] : null)),
    },
    separatedRowCount: design.rowCount - (isComplete ? 0 : source.rowCount),
  };
}
