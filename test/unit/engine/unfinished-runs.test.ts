import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getConvergenceView, getLandscapeView, getRunsAtStep, getRunSummary } from '#shared/engine/queries';
import { getRun } from '#shared/engine/results/run';
import { openColumnsRequest } from '../../support/engine/columns-request';
import { createSampler } from '../../support/test-table';

const { column, outcome } = createSampler(5);
const x = column(300);
const columns = { x, y: x.map(outcome) };
const descent = { solver: 'gradient', scale: true, learningRate: 0.001, iterations: 1500 };
const omitTime = (run) => ({ ...run, milliseconds: 0 });

test('a run that exceeds its time limit is answered with its first steps, and every view says so', async () => {
  const { session, request } = await openColumnsRequest(columns);
  const unlimited = { ...request, run: descent, scaled: true, decibels: false };
  const limited = { ...unlimited, maxMilliseconds: 0 };
  const listFlags = async (request) => [
    (await getConvergenceView(session, request, noopContext)).hasUnfinishedRun,
    (await getRunsAtStep(session, request, noopContext)).hasUnfinishedRun,
    (await getLandscapeView(session, request, noopContext)).landscape.hasUnfinishedRun,
  ];
  const first = await getRunSummary(session, limited, noopContext);
  expect(first).toMatchObject({
    outcome: `Still running: showing the first ${first.iterations} steps.`,
    notices: [],
  });
  expect(await listFlags(limited)).toEqual([true, true, true]);
  expect((await getRunsAtStep(session, { ...limited, step: 1 }, noopContext)).hasUnfinishedRun).toBe(false);

  const complete = await getRun(session, unlimited, noopContext);
  expect(complete.trace.costs[first.iterations]).toBe(first.cost);
  // Once the complete run is known, the time limit no longer applies.
  expect(await listFlags(limited)).toEqual([false, false, false]);
  expect((await getRunSummary(session, limited, noopContext)).iterations).toBe(1500);
});

test.each(['gradient', 'momentum', 'adam', 'bfgs'])(
  'after a drag of the step count, the %s run equals that of a new session',
  async (solver) => {
    const dragged = await openColumnsRequest(columns);
    const getRunOfLength = ({ session, request }, iterations, maxMilliseconds = undefined) =>
      getRun(session, { ...request, run: { ...descent, solver, iterations }, maxMilliseconds }, noopContext);
    for (const iterations of [900, 1500, 200, 1200]) await getRunOfLength(dragged, iterations, 0);
    for (const iterations of [1200, 700, 1300])
      expect(omitTime(await getRunOfLength(dragged, iterations))).toEqual(
        omitTime(await getRunOfLength(await openColumnsRequest(columns), iterations)),
      );
  },
);
