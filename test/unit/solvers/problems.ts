import { noopContext } from '#shared/base/task-context';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { fitTable, createSampler } from '../../support/test-table';

/** Simulated rows: `row(a, b, random, index)` gives the cells of one from two standard normal draws. */
export function simulateColumns(row, rowCount = 60, seed = 3) {
  const random = createSampler(seed);
  const rows = random.column(rowCount, (index) => row(random.normal(), random.normal(), random, index));
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((cells) => cells[name])]));
}

export async function prepareProblem(columns, choices = {}) {
  const { design, fit } = await fitTable(columns, { response: 'y', ...choices });
  const solve = async (settings, context = noopContext, options = {}) =>
    runSolver(await createObjective(design, settings.scale, context), settings, context, options);
  return { fit, solve };
}

const computeResponse = (a, b, random) => 2 + a - 3 * b + random.normal();

/** The test problems, which every solver must pass. */
export const solverProblems = {
  'a plane': [simulateColumns((a, b, random) => ({ a, b: a + b, y: computeResponse(a, b, random) }))],
  'an exact fit': [simulateColumns((a, b) => ({ a, b, y: 3 + 2 * a - b }))],
  'a response near 1e-19': [
    simulateColumns((a, b, random) => ({ a, b, y: 1e-19 * computeResponse(a, b, random) })),
  ],
  'a response near 1e19': [
    simulateColumns((a, b, random) => ({ a, b, y: 1e19 * computeResponse(a, b, random) })),
  ],
  'timestamps beside tiny values': [
    simulateColumns((a, b, random) => ({
      a: 1.7e12 + 1e8 * a,
      b: 1e-19 * b,
      y: computeResponse(a, b, random),
    })),
  ],
  'a cubic under ridge': [
    simulateColumns((a, b, random) => ({ a, y: computeResponse(a, b, random) })),
    { degree: 3, ridge: 2 },
  ],
  'the lasso with a term to drop': [
    simulateColumns((a, b, random) => ({ a, b, c: a + random.normal(), y: computeResponse(a, b, random) })),
    { lasso: 20 },
  ],
  'the elastic net on two classes': [
    simulateColumns((a, b, random) => ({ a, b, c: random.normal(), y: random.outcome(2 * a - b) })),
    { lasso: 5, ridge: 1 },
  ],
  'the lasso with more terms than rows': [
    simulateColumns((a, b, random) => ({ a, b, y: computeResponse(a, b, random) }), 8),
    { lasso: 1, degree: 3 },
  ],
  'no intercept': [
    simulateColumns((a, b, random) => ({ a: a + 1, b, y: computeResponse(a, b, random) })),
    { intercept: false },
  ],
  'weights and a category': [
    simulateColumns((a, b, random, row) => ({
      a,
      kind: 'pqr'[row % 3],
      w: 1 + (row % 4),
      y: computeResponse(a, b, random),
    })),
    { weights: 'w' },
  ],
  'two classes': [simulateColumns((a, b, random) => ({ a: 60 + 10 * a, b, y: random.outcome(a - b) }))],
  'two classes that barely overlap': [
    simulateColumns((a, b, random) => ({ a, b, y: random.outcome(8 * a + b) }), 200),
  ],
  'two classes and an outlier': [
    simulateColumns((a, b, random, row) => ({ a: row ? a : 300, b, y: random.outcome(a + b) }), 300),
  ],
  'successes out of trials': [
    simulateColumns((a, b, random) => ({
      a,
      n: 3,
      y: random.outcome(a) + random.outcome(a) + random.outcome(b),
    })),
    { trials: 'n' },
  ],
  'Firth’s method on separated classes': [
    { x: [1, 2, 3, 4, 6, 7, 9], y: [0, 0, 0, 0, 1, 1, 1] },
    { firth: true },
  ],
};

export const computeMaxRelativeError = (theta, expected) =>
  Math.max(...expected.map((value, j) => (theta[j] === value ? 0 : Math.abs(theta[j] / value - 1))));
