import { expect, test } from 'vitest';
import { predictWithTheta } from '#shared/analysis/run/run-prediction';

test.each([
  [{ family: 'linear' }, 2],
  [{ family: 'linear', responseTransform: 'log' }, Math.exp(2)],
  [{ family: 'logistic' }, 0.880797077978],
])('a run’s θ predicts on the response’s own scale: %j', (spec, expected) => {
  expect(predictWithTheta(spec, [-1, 0.5], [1, 6])).toBeCloseTo(expected, 10);
});
