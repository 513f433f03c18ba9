import { beforeEach, expect, test } from 'vitest';
import { createTestEngine } from '../support/engine/test-engine';
import { openPaths } from '../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../support/reference-data';

beforeEach((context) => context.skip(...withoutReferenceData));

test.each([
  ['correct', '−3.6303, 1.1664'],
  ['sequential-update', '−3.6361, 1.1670'],
  ['not-multiplied-by-x', '0.6375, 0.6375'],
  ['sum-never-reset', '−1.3618, 0.9316'],
  ['two-over-m', '−3.8781, 1.1913'],
  ['no-ones', '0, 0.8025'],
  ['no-ones', '0.8025'],
  ['stale-predictions', '87.5870, 979.9327'],
  ['missing-one-over-m', 'NaN NaN'],
])('on ex1data1, %s gives %s', async (name, theta) => {
  const engine = await createTestEngine(openPaths([resolveReferencePath('coursera/ex1data1.txt')]));
  const check = await engine.runQuery('checkTheta', {
    features: 'raw',
    learningRate: 0.01,
    iterations: 1500,
    theta,
  });
  expect(check.matches.map((match) => match.name)).toEqual(
    theta === 'NaN NaN' ? expect.arrayContaining([name]) : [name],
  );
});
