import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProgressTracker } from '#shared/base/progress-tracker';

function readEach(checkpoints) {
  const tracker = new ProgressTracker();
  return checkpoints.flatMap(([label, fraction, isRead = true]) => {
    tracker.update(label, fraction);
    return isRead ? [tracker.read().fraction] : [];
  });
}

test('no sequence of checkpoints and reads makes the fraction decrease, or leave 0 to 1', async () => {
  const fraction = fc.option(fc.oneof(fc.double({ min: 0, max: 1 }), fc.double()));
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fraction, fc.boolean())), (checkpoints) => {
      const fractions = [0, ...readEach(checkpoints).filter((value) => value !== null), 1];
      expect(fractions.filter((value, index) => !(value >= (fractions[index - 1] ?? 0)))).toEqual([]);
    }),
  );
});

test('a stage continues the bar, and one that starts over is indeterminate', () => {
  const [reading, fitting, ...rest] = readEach([
    ['Reading', 0.5],
    ['Fitting', 0.5],
    ['Fitting', 0.1],
    ['Fitting', 0.9],
    ['Validating', 0],
  ]);
  expect(fitting).toBeGreaterThan(reading);
  expect(rest).toEqual([null, null, fitting]);
});
