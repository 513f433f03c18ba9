import type { TaskContext } from '../../base/task-context';
import { Block } from '../../design/blocks/block';
import { sumOverRows } from '../../design/blocks/row-pass';
import { selectSourceRows } from '../../design/blocks/row-source';
import { getFamily } from '../../families/registry';
import { hasProducts } from '../../formula/terms';
import type { Design } from '../../model/design';
import { drawStratifiedSample } from '../../numeric/random';
import { dot, computeMaxNorm } from '../../numeric/vectors';
import { getMarginSign, marginsPass, readMargins, type Margins } from './margins-pass';

/**
 * A likelihood has no maximum exactly when some direction d gives no row a negative margin and some row a positive one
 * (Albert and Anderson, 1984). Finding d is a linear programme (Konis, 2007), solved by constraint generation: it
 * starts with a sample of rows, and a pass over all rows adds those that violate the solution.
 */

export interface Separation {
  /** Whether every row has a positive margin. */
  isComplete: boolean;
  direction: Float64Array;
}

const LABEL = 'Checking for separation';
/** For ‖d‖∞ ≤ 1, a margin above this exceeds the solver's feasibility tolerance. */
export const MARGIN_TOLERANCE = 1e-9;
/** HiGHS treats far larger objective coefficients as infinite. */
const MAX_OBJECTIVE_COEFFICIENT = 1e6;
/** With more terms, Newton's method finds complete separation sooner than a dense programme does. */
const MAX_TERMS_FOR_DENSE_SEARCH = 64;
/** The η at which the closest row of a completely separated fit is drawn. */
const DRAWN_MARGIN = 8;

/** The margin below which a row is on the boundary. It scales with the maximum margin, capped against outliers. */
const computeMarginTolerance = (direction: Float64Array, maxMargin: number): number =>
  1e-11 * Math.min(maxMargin, 100 * computeMaxNorm(direction));

const listAllTerms = ({ recipe }: Design): number[] => recipe.terms.map((_, index) => index);

const computeMargins = async (
  { source, recipe }: Design,
  direction: Float64Array,
  context: TaskContext,
  threshold = MARGIN_TOLERANCE,
): Promise<Margins> =>
  readMargins(
    await sumOverRows(
      marginsPass,
      { source, meanRange: getFamily(recipe.spec).meanRange, direction, threshold },
      context,
      LABEL,
    ),
  );

export const countRowsAboveMargin = async (
  design: Design,
  coefficients: Float64Array,
  threshold: number,
  context: TaskContext,
): Promise<number> => (await computeMargins(design, coefficients, context, threshold)).positiveCount;

/** For each row the constraint ±uᵀd − t ≥ 0, over these terms and the least margin t; both signs for a mixed row. */
function createConstraints(
  { source, recipe }: Design,
  rows: Int32Array,
  terms: number[],
  withMargin: boolean,
): Float64Array[] {
  const block = new Block(selectSourceRows(source, rows));
  const constraints: Float64Array[] = [];
  block.forEach(0, rows.length, () => {
    const columns = terms.map((term) => block.view(block.getSlot(term)));
    block.view(block.response).forEach((y, row) => {
      const side = getMarginSign(y, getFamily(recipe.spec).meanRange);
      const entries = Float64Array.from(columns, (column) => column[row]);
      const size = computeMaxNorm(entries) || 1;
      for (const sign of side ? [side] : [1, -1]) {
        constraints.push(
          Float64Array.from([...entries.map((entry) => (sign * entry) / size), ...(withMargin ? [-1] : [])]),
        );
      }
    });
  });
  return constraints;
}

/** Maximises the minimum margin or, given each term's objective coefficient, the sum of the margins. */
async function findSeparatingDirection(
  design: Design,
  terms: number[],
  termCoefficients: Float64Array | null,
  context: TaskContext,
): Promise<Separation | null> {
  const { createLinearProgramme: createProgramme } = await import('../../numeric/linear-programme');
  const objective = Float64Array.from(
    termCoefficients ? terms.map((term) => termCoefficients[term]) : [...terms.map(() => 0), 1],
  );
  const shrinkage = Math.max(1, computeMaxNorm(objective) / MAX_OBJECTIVE_COEFFICIENT);
  const programme = await createProgramme(objective.map((coefficient) => coefficient / shrinkage));
  const constrainedRows = new Set<number>();
  try {
    for (let rows = drawStratifiedSample(design.rowCount, 100 + 4 * terms.length); ;) {
      for (const row of rows) constrainedRows.add(row);
      programme.addConstraints(createConstraints(design, rows, terms, !termCoefficients));
      const solution = await programme.solve(context, LABEL);
      if (
        !solution ||
        (termCoefficients ? computeMaxNorm(solution) : solution[terms.length]) <= MARGIN_TOLERANCE
      )
        return null;

      const direction = new Float64Array(design.source.termCount);
      terms.forEach((term, index) => (direction[term] = solution[index]));
      const { maxMargin, positiveCount, smallest } = await computeMargins(design, direction, context);
      const minMargin = (termCoefficients ? -1 : 1) * computeMarginTolerance(direction, maxMargin);
      if (smallest[0].margin > minMargin && positiveCount > 0) {
        const scale = termCoefficients ? 1 : DRAWN_MARGIN / smallest[0].margin;
        return { isComplete: !termCoefficients, direction: direction.map((entry) => scale * entry) };
      }
      rows = Int32Array.from(
        smallest.filter(({ row }) => !constrainedRows.has(row)),
        ({ row }) => row,
      );
      if (smallest[0].margin > minMargin || constrainedRows.has(smallest[0].row)) return null;
    }
  } finally {
    programme.dispose();
  }
}

/** Tests whether `direction` gives every row a positive margin, which proves complete separation. */
export async function verifyCompleteSeparation(
  design: Design,
  direction: Float64Array,
  context: TaskContext,
): Promise<Separation | null> {
  const { maxMargin, smallest } = await computeMargins(design, direction, context);
  const isProof = smallest[0].margin > computeMarginTolerance(direction, maxMargin);
  return isProof ? { isComplete: true, direction } : null;
}

/** Of too many terms with products, it tries the first ones, which have the lowest order. */
export async function findCompleteSeparation(
  design: Design,
  context: TaskContext,
  terms = listAllTerms(design),
): Promise<Separation | null> {
  return terms.length > MAX_TERMS_FOR_DENSE_SEARCH && !hasProducts(design.recipe.terms)
    ? null
    : findSeparatingDirection(design, terms.slice(0, MAX_TERMS_FOR_DENSE_SEARCH), null, context);
}

/** Σ sign·u over the rows: each term's coefficient in the sum of the margins. */
async function sumSignedRows({ source, recipe }: Design, context: TaskContext): Promise<Float64Array> {
  const { meanRange } = getFamily(recipe.spec);
  const termCoefficients = new Float64Array(source.termCount);
  const block = new Block(source);
  await block.visitAll(context, LABEL, () => {
    const signs = block.view(block.response).map((y) => getMarginSign(y, meanRange));
    termCoefficients.forEach(
      (coefficient, term) =>
        (termCoefficients[term] = coefficient + dot(signs, block.view(block.getSlot(term))) / 2),
    );
  });
  return termCoefficients;
}

/** Detects complete or partial separation. The terms with large entries in the last Newton `step` are tried first. */
export async function findSeparation(
  design: Design,
  step: Float64Array,
  context: TaskContext,
): Promise<Separation | null> {
  const { source } = design;
  const termCoefficients = await sumSignedRows(design, context);
  const maxEntry = computeMaxNorm(step);
  const drifting = listAllTerms(design).filter((term) => Math.abs(step[term]) > 0.01 * maxEntry);
  const candidateTerms = source.intercept ? [...new Set([0, ...drifting])] : drifting;

  const partialResult =
    candidateTerms.length > 0
      ? await findSeparatingDirection(design, candidateTerms, termCoefficients, context)
      : null;
  const found =
    partialResult ??
    (candidateTerms.length < source.termCount
      ? await findSeparatingDirection(design, listAllTerms(design), termCoefficients, context)
      : null);
  if (!found) return null;
  return (await findCompleteSeparation(design, context)) ?? found;
}
