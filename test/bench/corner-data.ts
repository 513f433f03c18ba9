/** Simulated data for the slow corners, as lines of CSV. */
import { createSampler } from './class-data.ts';

const ROW_COUNT = 20_000;

const drawOutcome = (eta, uniform) => Number(uniform() < 1 / (1 + Math.exp(-eta)));

/** Each takes two standard normal values, and returns a row. */
const PLANE_ROWS = {
  overlapping: (a, b, uniform) => [a, b, drawOutcome(a - b, uniform)],
  ring: (a, b, uniform) => [a, b, drawOutcome(3 * (a * a + b * b - 1.4), uniform)],
  near: (a, b, uniform) => [a, b, drawOutcome(40 * (a * a + b * b - 1.4), uniform)],
  separated: (a, b) => [a, b, Number(a * a + b * b > 1.4)],
  skewed: (a, b, uniform) => [Math.exp(a), Math.exp(b), drawOutcome(a - b, uniform)],
};

function* generateRows(header, rowCount, drawRow) {
  const sampler = createSampler(rowCount + header.length);
  yield `${header}\n`;
  for (let row = 0; row < rowCount; row++) yield `${drawRow(sampler)}\n`;
}

const roundValue = (value) => Number(value.toFixed(5));

export const planeNames = Object.keys(PLANE_ROWS);

export const cornerWriters = {
  ...Object.fromEntries(
    planeNames.map((name) => [
      `plane-${name}.csv`,
      () =>
        generateRows(['a', 'b', 'y'], ROW_COUNT, ({ normal, uniform }) =>
          PLANE_ROWS[name](roundValue(normal()), roundValue(normal()), uniform),
        ),
    ]),
  ),
  'equal-effects.csv': () =>
    generateRows([...Array.from({ length: 30 }, (_, j) => `x${j + 1}`), 'y'], 200, ({ normal }) => {
      const values = Array.from({ length: 30 }, normal);
      return [...values, values.reduce((sum, value) => sum + value, 2 * normal())].map(roundValue);
    }),
  'labels.csv': () =>
    generateRows(['name', 'x', 'y'], 1_000_000, ({ normal, uniform }) => [
      `Case ${Math.floor(1e9 * uniform()).toString(36)} ${Math.floor(1e4 * uniform())}`,
      roundValue(normal()),
      roundValue(normal()),
    ]),
};
