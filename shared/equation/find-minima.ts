/** The best minimum of an equation: from the user's start and from a search, refined on all the rows. */
import type { TaskContext } from '../base/task-context';
import { drawStratifiedSample } from '../numeric/random';
import { BlockEvaluator } from '../table/expressions/block-evaluator';
import { createNumber } from '../table/expressions/expression';
import { inferParameterRoles, type ParameterRole, type SampleEvaluator } from './parameter-roles';
import { bindExpressions, createResidualProblem, type EquationData } from './residuals';
import { createSearch, type Search, TIE_TOLERANCE } from './search';
import { type LocalMinimum, minimiseSquares, refineMinimum, type ResidualProblem } from './trust-region';

export interface Minima {
  best: LocalMinimum;
  /** Where the user's start leads, if every parameter has one and that is worse. Its sum is of the sampled rows. */
  startMinimum?: LocalMinimum;
  /** The other minima of the search, the lowest first. */
  others: Float64Array[];
  roles: ParameterRole[];
}

const SEARCH_ROW_COUNT = 500;
/** Of a larger table, the best few minima of the sample are compared on this many rows. */
const COMPARISON_ROW_COUNT = 4096;
const FINAL_OPTIONS = { tolerance: 1e-13, maxIterations: 1000 };

function sampleRows(data: EquationData, size: number): EquationData & { rows: Int32Array } {
  const { rows, table } = data;
  const sample = drawStratifiedSample(rows?.length ?? table.rowCount, size);
  return { ...data, rows: rows ? sample.map((index) => rows[index]) : sample };
}

function inferRoles(data: EquationData): ParameterRole[] {
  const { equation, table, rows } = sampleRows(data, SEARCH_ROW_COUNT);
  const evaluate: SampleEvaluator = (expression) => {
    const { program, columns } = bindExpressions([expression], equation, table.columns);
    return new BlockEvaluator(program, columns, rows.length).evaluate(0, rows.length, rows)[0];
  };
  return inferParameterRoles(equation, evaluate);
}

/** Tries the trust region in two scalings, by the Jacobian's columns and by the start, since each fails on some problems. */
async function descendTwice(
  problem: ResidualProblem,
  start: Float64Array,
  roles: ParameterRole[],
): Promise<LocalMinimum[]> {
  const point = await problem.linearise(start);
  const scales = start.map((value, j) => 1 / Math.abs(value || roles[j].scale));
  return [
    await minimiseSquares(problem, point, FINAL_OPTIONS),
    await minimiseSquares(problem, point, { ...FINAL_OPTIONS, scales }),
  ];
}

/** How unlike `reference` a θ is. It chooses among equal minima, such as a width and its negative, or aliased frequencies. */
function computeDissimilarity(
  theta: Float64Array,
  reference: Float64Array,
  isGiven: boolean[],
  roles: ParameterRole[],
): number {
  return theta.reduce((sum, value, j) => {
    if (roles[j].isPhase) return sum + Math.abs(value - (isGiven[j] ? reference[j] : 0)) / 10;
    const signCost = value * reference[j] >= 0 ? 0 : roles[j].isLinear && !isGiven[j] ? 10 : 100;
    return sum + signCost + Math.abs(Math.log(Math.abs(value / reference[j]) + 1e-9)) * (1 + j / 100);
  }, 0);
}

/** θ under the symmetries that curves often have: signs, and whole and half turns of a phase. */
function listSymmetricImages(theta: Float64Array, roles: ParameterRole[]): Float64Array[] {
  const nonlinear = [...roles.keys()].filter((j) => !roles[j].isLinear);
  const wrapPhases = (image: Float64Array): Float64Array =>
    image.map((value, j) =>
      roles[j].isPhase ? value - 2 * Math.PI * Math.round(value / (2 * Math.PI)) : value,
    );
  const negated = theta.map((value, j) => (roles[j].isPeriodic ? -value : value));
  return [
    theta,
    negated,
    ...nonlinear.map((j) => theta.with(j, roles[j].isPhase ? theta[j] + Math.PI : -theta[j])),
  ].map(wrapPhases);
}

async function selectAmongTies(
  ties: LocalMinimum[],
  maxSquares: number,
  search: Search,
  roles: ParameterRole[],
  score: (theta: Float64Array) => number,
): Promise<LocalMinimum> {
  let [best] = ties.toSorted((a, b) => score(a.theta) - score(b.theta));
  for (let pass = 0, previous; pass < roles.length && best !== previous; pass++) {
    previous = best;
    for (const image of listSymmetricImages(best.theta, roles)) {
      const point = await search.evaluate(image);
      if (point.squares <= maxSquares && score(point.theta) < score(best.theta) - 0.01)
        best = { ...best, ...point };
    }
  }
  return best;
}

/** The best point's `squares` is infinite where the equation is undefined at every point that was tried. */
export async function findMinima(data: EquationData, context: TaskContext): Promise<Minima> {
  const { equation } = data;
  const roles = inferRoles(data);
  const start = Float64Array.from(equation.parameters, (parameter) => parameter.start ?? NaN);
  const isGiven = Array.from(start, (value) => !Number.isNaN(value));
  const sample = sampleRows(data, SEARCH_ROW_COUNT);
  const responseOnly = { ...sample, equation: { ...equation, curve: createNumber(0) } };
  const noiseFloor =
    1e-26 * (await createResidualProblem(responseOnly, context, []).linearise(start)).squares;
  const getTieLimit = ({ squares }: LocalMinimum): number => squares * (1 + TIE_TOLERANCE) + noiseFloor;
  const sortMinima = (minima: LocalMinimum[]): LocalMinimum[] =>
    minima.filter(({ squares }) => squares < Infinity).sort((a, b) => a.squares - b.squares);

  const problem = createResidualProblem(sample, context);
  const fromStart = sortMinima(isGiven.includes(false) ? [] : await descendTwice(problem, start, roles));
  const search = createSearch(sample, roles, context);
  const found = await search.findMinima(start, noiseFloor);
  if (found.length > 0) found.push(await minimiseSquares(problem, found[0], FINAL_OPTIONS));
  const minima = sortMinima([...fromStart, ...found]);
  const reference = start.map((value, j) => value || roles[j].scale);
  if (minima.length === 0) return { best: await polishMinimum(problem, reference), others: [], roles };

  const score = (theta: Float64Array): number => computeDissimilarity(theta, reference, isGiven, roles);
  const tieLimit = getTieLimit(minima[0]);
  const isTie = ({ squares }: LocalMinimum): boolean => squares <= tieLimit;
  const sampleBest =
    fromStart.find(isTie) ?? (await selectAmongTies(minima.filter(isTie), tieLimit, search, roles, score));
  const others = minima.filter((minimum, i) => i > 0 && minimum.squares > getTieLimit(minima[i - 1]));

  let candidates = [sampleBest, ...others.slice(0, 3).filter(({ squares }) => squares < 1.3 * tieLimit)];
  if ((data.rows?.length ?? data.table.rowCount) > SEARCH_ROW_COUNT) {
    const larger = createResidualProblem(sampleRows(data, COMPARISON_ROW_COUNT), context);
    const results = [];
    for (const { theta } of candidates)
      results.push(await minimiseSquares(larger, await larger.linearise(theta), FINAL_OPTIONS));
    const limit = Math.min(...results.map(getTieLimit));
    candidates = results.filter(({ squares }) => !(squares > limit));
  }
  const best = await polishMinimum(createResidualProblem(data, context), candidates[0].theta);
  return {
    best: { ...best, iterations: best.iterations + sampleBest.iterations },
    startMinimum: fromStart.some(isTie) ? undefined : fromStart[0],
    others: others.map(({ theta }) => theta),
    roles,
  };
}

/** The minimum near `theta`, to full precision. */
async function polishMinimum(problem: ResidualProblem, theta: Float64Array): Promise<LocalMinimum> {
  const minimum = await minimiseSquares(problem, await problem.linearise(theta), FINAL_OPTIONS);
  return minimum.squares < Infinity ? refineMinimum(problem, minimum) : minimum;
}
