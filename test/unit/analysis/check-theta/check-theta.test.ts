import { expect, test } from 'vitest';
import { explainMistake } from '#shared/analysis/check-theta/explanations';
import { createExampleEngine } from '../../../support/engine/test-engine';

// For x = 1 2 3 4 and y = 1.1 2.2 2.7 3.8, the gradient at 0 is (−2.45, −7.2), and the optimum is (0.3, 0.86).
async function checkSmallLinear(request) {
  const engine = await createExampleEngine('small-linear.dat');
  const response = await engine.runQuery('checkTheta', { features: 'raw', learningRate: 0.1, ...request });
  return { ...response, names: response.matches.map((match) => match.name) };
}

test('a θ that only correct code gives is called correct', async () => {
  // One step gives (0.245, 0.72), where the gradient is (−0.405, −1.1875).
  expect(await checkSmallLinear({ iterations: 2, theta: '0.28550 0.83875' })).toMatchObject({
    verdict: 'correct',
  });
});

test('where several implementations match, an early θ distinguishes them', async () => {
  const submission = { iterations: 5000, theta: '0.3000, 0.8600' };
  const tied = await checkSmallLinear(submission);
  expect(tied.verdict).toBe('several');
  expect(tied.names).toEqual(expect.arrayContaining(['correct', 'two-over-m', 'one-step-more']));
  expect(tied.message).toContain('step count to 1 or 2');

  const settled = await checkSmallLinear({ ...submission, early: { iterations: 1, theta: '0.490, 1.440' } });
  expect(settled.names).toEqual(['two-over-m']);
  expect(settled.matches[0].why).toContain('the same as doubling α');
});

test('fewer digits match more mistakes', async () => {
  expect((await checkSmallLinear({ iterations: 2, theta: '0.3 0.8' })).verdict).toBe('several');
});

test('truncated digits still match', async () => {
  expect((await checkSmallLinear({ iterations: 2, theta: '0.285 0.838' })).names).toEqual(['correct']);
});

test('with no match the verdict is unknown, and the correct θ is returned', async () => {
  const { verdict, matches, correctTheta } = await checkSmallLinear({
    iterations: 1,
    theta: '12.345, -6.789',
  });
  expect([verdict, matches]).toEqual(['unknown', []]);
  expect(correctTheta).toEqual([expect.closeTo(0.245, 12), expect.closeTo(0.72, 12)]);
});

test('the simulation starts from the student’s initial θ', async () => {
  // At (1, 1) the errors are 0.9, 0.8, 1.3 and 1.2.
  expect((await checkSmallLinear({ iterations: 1, start: '1 1', theta: '0.895 0.720' })).names).toContain(
    'correct',
  );
});

test.each([
  ['another step count', { iterations: 20, theta: '0.28550 0.83875' }, 'after 2 steps, not after 20 steps'],
  ['the order w, b', { iterations: 2, theta: '0.83875 0.28550' }, 'with the intercept last'],
  ['the optimum', { iterations: 60, theta: '0.30000 0.86000' }, 'in the long run'],
])('correct code is recognised in %s', async (_, submission, expectedText) => {
  expect((await checkSmallLinear(submission)).message).toContain(expectedText);
});

test('the corrected code weights each row by its number of trials', () => {
  const spec = { family: 'logistic', trials: 'n', ridge: 0, intercept: true };
  expect(explainMistake('correct', spec, 'sample').code.python).toContain('X.T @ (w * (h - y))');
});
