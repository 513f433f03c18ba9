import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { createTestEngine } from '../../../support/engine/test-engine';
import { createSampler } from '../../../support/test-table';
import { openContents } from '../../../support/engine/memory-files';

const inverseLinks = { linear: (eta) => eta, logistic: (eta) => 1 / (1 + Math.exp(-eta)), poisson: Math.exp };
const sumBackwards = (values) => values.reduceRight((sum, value) => sum + value, 0);

/** A student's program, in plain doubles, with every sum taken from the last row to the first. */
function runStudentCode(rows, { family, ridge, features, codeDeviation, learningRate, iterations }, bug?) {
  const m = rows.length;
  const columns = [0, 1].map((j) => {
    const values = rows.map((row) => row[j]);
    const mean = sumBackwards(values) / m;
    const squares = sumBackwards(values.map((value) => (value - mean) ** 2));
    const deviation = Math.sqrt(squares / (codeDeviation === 'sample' ? m - 1 : m));
    return features === 'raw' ? { mean: 0, deviation: 1 } : { mean, deviation };
  });
  const X = rows.map((row) => [1, ...columns.map(({ mean, deviation }, j) => (row[j] - mean) / deviation)]);
  const factor =
    { 'two-over-m': 2, 'one-over-two-m': 0.5, 'wrong-sign': -1, 'missing-one-over-m': m }[bug] ?? 1;
  let theta = [0, 0, 0];
  for (let step = 0; step < (bug === 'unmoved' ? 0 : iterations); step++) {
    const errors = X.map(
      (x, i) => inverseLinks[family](sumBackwards(x.map((value, j) => value * theta[j]))) - rows[i][2],
    );
    theta = theta.map((value, j) => {
      const sum = sumBackwards(
        errors.map((error, i) => (bug === 'not-multiplied-by-x' ? error : error * X[i][j])),
      );
      return value - (learningRate / m) * (factor * sum + (j > 0 ? ridge * value : 0));
    });
  }
  if (features !== 'converted') return theta;
  const slopes = columns.map(({ deviation }, j) => theta[j + 1] / deviation);
  return [theta[0] - sumBackwards(slopes.map((slope, j) => slope * columns[j].mean)), ...slopes];
}

function simulateRows({ seed, family, spread, isCentred }) {
  const { normal, outcome, column } = createSampler(seed);
  const rows = column(12, () => {
    const [a, b] = [normal(), normal()];
    const y = {
      linear: 3 + a - b + normal(),
      logistic: outcome(a),
      poisson: Math.round(Math.exp(1 + a / 2 + normal() / 3)),
    };
    return [spread * (a + 2), b, y[family]];
  });
  // Mirrored rows make θ₀ zero in theory, so that what a program prints for it is rounding noise.
  const mirrorRow = ([a, b, y]) => [-a, -b, family === 'linear' ? -y : family === 'logistic' ? 1 - y : y];
  return isCentred ? [...rows, ...rows.map(mirrorRow)] : rows;
}

const exercises = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  family: fc.constantFrom('linear', 'logistic', 'poisson'),
  spread: fc.constantFrom(1, 30),
  isCentred: fc.boolean(),
  ridge: fc.constantFrom(0, 0, 2),
  features: fc.constantFrom('raw', 'scaled', 'converted'),
  deviation: fc.constantFrom('sample', 'population'),
  codeDeviation: fc.constantFrom('sample', 'population'),
  learningRate: fc.constantFrom(0.001, 0.03, 0.3, 1.5, 20),
  iterations: fc.constantFrom(1, 10, 60, 300),
  digits: fc.constantFrom(5, 9, 17),
  isInterceptLast: fc.boolean(),
});
const numRuns = Number(process.env.PROPERTY_RUNS ?? 40);

async function checkCode(exercise, bug?) {
  const { family, ridge, features, deviation, learningRate, iterations, digits, isInterceptLast } = exercise;
  const rows = simulateRows(exercise);
  const theta = runStudentCode(rows, exercise, bug);
  const printed = theta.map((value) => value.toExponential(digits - 1));
  try {
    const engine = await createTestEngine(openContents({ 'a.csv': ['a,b,y', ...rows].join('\n') }), {
      family,
      ridge,
    });
    const text = (isInterceptLast ? [...printed.slice(1), printed[0]] : printed).join(' ');
    const check = await engine.runQuery('checkTheta', {
      theta: text,
      features,
      deviation,
      learningRate,
      iterations,
    });
    return { ...check, theta, names: check.matches.map(({ name }) => name) };
  } catch (error) {
    // A simulated response can have one class only.
    fc.pre(!(error instanceof InputError && error.notice.code === 'single-class'));
    throw error;
  }
}

test('correct code is never reported as a mistake, and its overflow is never called correct', async () => {
  await fc.assert(
    fc.asyncProperty(exercises, async (exercise) => {
      const { verdict, names, theta, message } = await checkCode(exercise);
      if (!theta.every(Number.isFinite)) expect(['diverged', 'sensitive'], message).toContain(verdict);
      else if (names.length === 0) expect(['diverged', 'sensitive'], message).toContain(verdict);
      else expect(names[0], message).toBe('correct');
    }),
    { numRuns },
  );
});

test('a mistake is never called correct, and is named wherever θ is conclusive', async () => {
  const bugs = fc.constantFrom(
    'two-over-m',
    'one-over-two-m',
    'wrong-sign',
    'missing-one-over-m',
    'not-multiplied-by-x',
    'unmoved',
  );
  let [checkedCount, namedCount] = [0, 0];
  await fc.assert(
    fc.asyncProperty(exercises, bugs, async (exercise, bug) => {
      const { verdict, names, message } = await checkCode(
        { ...exercise, codeDeviation: exercise.deviation },
        bug,
      );
      expect(verdict, message).not.toBe('correct');
      checkedCount++;
      if (names.includes(bug)) namedCount++;
    }),
    { numRuns },
  );
  expect(namedCount).toBeGreaterThan(0.6 * checkedCount);
});
