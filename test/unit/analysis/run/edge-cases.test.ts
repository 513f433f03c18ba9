import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { solvers } from '#shared/solvers/solvers';
import { createTestEngine } from '../../../support/engine/test-engine';
import { openContents } from '../../../support/engine/memory-files';

const createOptionalArbitrary = (...values) => fc.constantFrom(undefined, ...values);
const cell = fc.constantFrom(0, 1, 1, 2, -3, 0.5, 7, 1e6);
const rows = fc.array(fc.tuple(cell, cell, fc.constantFrom(0, 1)), { minLength: 2, maxLength: 9 });
const choices = fc.record({
  family: fc.constantFrom('linear', 'logistic'),
  predictors: createOptionalArbitrary([], ['a']),
  degree: createOptionalArbitrary(2),
  intercept: createOptionalArbitrary(false),
  ridge: createOptionalArbitrary(1),
});
const run = fc.record({
  solver: fc.constantFrom(...Object.keys(solvers)),
  scale: fc.boolean(),
  learningRate: createOptionalArbitrary(1e-300, 0.1, 2, 1e9, 1e300),
  iterations: fc.constantFrom(0, 1, 7, 300),
  momentum: createOptionalArbitrary(0, 0.9999),
  batchSize: createOptionalArbitrary(1, 3, 1000),
});

const stringifyRejectingNaN = (response) =>
  JSON.stringify(response, (key, value) => {
    expect(Number.isNaN(value), `${key} is NaN`).toBe(false);
    return value;
  });

test('any run on any small table gives a result with no NaN, or an input error', async () => {
  let responseCount = 0;
  await fc.assert(
    fc.asyncProperty(rows, choices, run, async (rows, choices, run) => {
      try {
        const engine = await createTestEngine(
          openContents({ 'a.csv': ['a,b,y', ...rows].join('\n') }),
          choices,
        );
        for (const query of ['getRunSummary', 'getWorkedStep']) {
          expect(stringifyRejectingNaN(await engine.runQuery(query, { run }))).not.toMatch(
            /NaN|undefined|Infinity|–/,
          );
        }
        responseCount++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { numRuns: 300 },
  );
  expect(responseCount).toBeGreaterThan(150);
});
