import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { suggestModel } from '#shared/engine/queries/fit';
import { getBestFit } from '#shared/engine/results/fit';
import { countCorrectDigits } from '../support/test-table';
import { openPaths } from '../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../support/reference-data';

const problems = {
  Norris: {},
  Pontius: { degree: 2 },
  NoInt1: { intercept: false },
  NoInt2: { intercept: false },
  Filip: { degree: 10 },
  Longley: {},
  Wampler1: { degree: 5 },
  Wampler2: { degree: 5 },
  Wampler3: { degree: 5 },
  Wampler4: { degree: 5 },
  Wampler5: { degree: 5 },
};

const digitsByProblem = {};
afterAll(() => process.env.SHOW_DIGITS && console.table(digitsByProblem));

test.for(Object.keys(problems))(
  '%s has 13 certified digits in every estimate and standard error',
  async (name, context) => {
    context.skip(...withoutReferenceData);
    const path = resolveReferencePath(`nist/${name}.dat`);
    const certified = [...readFileSync(path, 'utf8').matchAll(/^\s+B\d+\s+(\S+)\s+(\S+)/gm)];
    const { session, data } = openPaths([path]);
    const model = await suggestModel(session, { data, ...problems[name] }, noopContext);
    const { theta, standardErrors } = await getBestFit(session, { data, model }, noopContext);

    expect(theta).toHaveLength(certified.length);
    const getMinDigits = (values, column) =>
      Math.min(...values.map((value, term) => countCorrectDigits(value, Number(certified[term][column]))));
    digitsByProblem[name] = {
      estimates: +getMinDigits(theta, 1).toFixed(1),
      standardErrors: +getMinDigits(standardErrors, 2).toFixed(1),
    };
    expect(getMinDigits(theta, 1)).toBeGreaterThan(13);
    expect(getMinDigits(standardErrors, 2)).toBeGreaterThan(13);
  },
);
