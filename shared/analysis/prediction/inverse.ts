/** Inverse prediction: the value of one predictor that gives a response, with the intervals that invert the bands. */
import { formatList, formatNumber } from '../../base/format';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateColumns } from '../../estimators/fitted-model/evaluate';
import { getLink } from '../../families/registry';
import { transformsByName } from '../../formula/transforms';
import { computeCriticalValue } from '../../numeric/distributions';
import { getReferenceDegreesOfFreedom, type Interval } from '../inference/coefficients';
import { createLinearSpace } from '../landscape/grid';
import { getAvailableIntervals, type Prediction } from './intervals';
import { describeRange } from './variable-text';

export interface InverseSolution {
  /** Null where there is no solution, or there are several. */
  prediction: Prediction | null;
  /** Why there is no value or interval, or that the value is an extrapolation; else empty. */
  note: string;
}

const INNER_POINT_COUNT = 400;
/** Outside the training range, the grid's steps grow by this factor until it is a million ranges away. */
const OUTER_GROWTH = 1.25;
const OUTER_POINT_COUNT = 84;

/** Where the predictor is positive, the grid also approaches 0 geometrically, as doses do. */
function createSearchGrid(minimum: number, maximum: number): Float64Array {
  const range = maximum - minimum || Math.abs(maximum) || 1;
  const distances = Array.from({ length: OUTER_POINT_COUNT }, (_, k) => 0.01 * range * OUTER_GROWTH ** k);
  const nearZero = minimum >= 0 ? distances.map((_, k) => maximum / OUTER_GROWTH ** (2 * k + 1)) : [];
  const outer = distances.flatMap((distance) => [minimum - distance, maximum + distance]);
  return Float64Array.from(
    new Set([...createLinearSpace([minimum, maximum], INNER_POINT_COUNT), ...outer, ...nearZero]),
  ).sort();
}

/** The Illinois variant of false position, between two points at which `evaluate` differs in sign. */
function findRoot(evaluate: (x: number) => number, [a, b]: Interval): number {
  let [fa, fb] = [evaluate(a), evaluate(b)];
  for (let count = 0; count < 60 && fb !== 0 && Math.abs(b - a) > 4e-16 * Math.abs(b); count++) {
    const x = b - (fb * (b - a)) / (fb - fa);
    if (x === b || Number.isNaN(x)) break;
    const value = evaluate(x);
    if (value * fb < 0) [a, fa] = [b, fb];
    else fa /= 2;
    [b, fb] = [x, value];
  }
  return b;
}

/**
 * Returns the function that solves for the variable at `index`. A solution within the training range is preferred.
 * Its `values` has one for each of the model's variables, a category as an index into its levels.
 */
export function createInverseSolver(
  model: FittedModel,
  index: number,
): (response: number, values: number[]) => InverseSolution {
  const { spec, variables, classes } = model.recipe;
  const variable = variables[index];
  const { minimum, maximum } = variable.range!;
  const grid = createSearchGrid(minimum, maximum);
  const available = getAvailableIntervals(model);
  const critical = available.confidence
    ? computeCriticalValue(getReferenceDegreesOfFreedom(model), model.confidenceLevel)
    : NaN;
  const { apply } = spec.responseTransform ? transformsByName[spec.responseTransform] : getLink(spec);
  const evaluateAt = (xs: Float64Array, values: number[]): ReturnType<typeof evaluateColumns> =>
    evaluateColumns(
      model,
      values.map((value, j) => (j === index ? xs : new Float64Array(xs.length).fill(value))),
      {
        variance: available.confidence,
      },
    );
  let cached: { key: string; curve: ReturnType<typeof evaluateColumns> } | undefined;

  return (response, values) => {
    const target = apply(response);
    const subject = `${classes ? 'a probability of' : `${spec.response} =`} ${formatNumber(response, 6)}`;
    const key = values.with(index, 0).join();
    if (cached?.key !== key) cached = { key, curve: evaluateAt(grid, values) };
    const { curve } = cached;
    const computeGap = (x: number): number =>
      evaluateAt(Float64Array.of(x), values).linearPredictor[0] - target;

    const crossings: { x: number; cell: number }[] = [];
    for (let cell = 0; cell + 1 < grid.length && Number.isFinite(target); cell++) {
      const [left, right] = [curve.linearPredictor[cell] - target, curve.linearPredictor[cell + 1] - target];
      if (!(left * right < 0 || (right === 0 && Math.abs(left) > 0))) continue;
      const x = findRoot(computeGap, [grid[cell], grid[cell + 1]]);
      // A sign also changes across a pole or a step.
      if (Math.abs(computeGap(x)) <= 1e-6 * Math.abs(left - right)) crossings.push({ x, cell });
    }
    const inside = crossings.filter(({ x }) => x >= minimum && x <= maximum);
    const solutions = inside.length > 0 ? inside : crossings;
    if (solutions.length === 0)
      return { prediction: null, note: `no value of ${variable.column} gives ${subject}` };
    if (solutions.length > 1) {
      const listed = solutions.slice(0, 4).map(({ x }) => formatNumber(x, 6));
      const all = formatList(solutions.length > 4 ? [...listed, 'more'] : listed);
      return { prediction: null, note: `several values of ${variable.column} give ${subject}: ${all}` };
    }

    const [{ x: value, cell }] = solutions;
    function invertBand(addedVariance: number): Interval | null {
      const computeExcess = ({ linearPredictor, variance }: typeof curve, row: number): number =>
        Math.abs(linearPredictor[row] - target) -
        critical * Math.sqrt(model.dispersion! * (variance![row] + addedVariance));
      const [lower, upper] = [-1, 1].map((direction) => {
        let [inner, next] = [value, direction < 0 ? cell : cell + 1];
        for (; computeExcess(curve, next) <= 0; next += direction) inner = grid[next];
        if (!(computeExcess(curve, next) > 0)) return NaN;
        return findRoot((x) => computeExcess(evaluateAt(Float64Array.of(x), values), 0), [inner, grid[next]]);
      });
      return Number.isNaN(lower + upper) ? null : [lower, upper];
    }
    const confidenceInterval = available.confidence ? invertBand(0) : null;
    const predictionInterval = available.prediction ? invertBand(1) : null;
    const isOpen =
      (available.confidence && !confidenceInterval) || (available.prediction && !predictionInterval);
    const notes = [
      inside.length === 0 && `${variable.column} is outside the training range (${describeRange(variable)})`,
      isOpen && `the band never clears ${subject} on one side, so an interval has no end`,
    ];
    return {
      prediction: { value, confidenceInterval, predictionInterval },
      note: notes.filter(Boolean).join('; '),
    };
  };
}
