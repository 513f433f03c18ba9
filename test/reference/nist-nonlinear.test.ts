/** NIST's 27 nonlinear problems, read from their files as they are. */
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getTable } from '#shared/engine/results/table';
import { Session } from '#shared/engine/session';
import { Disk } from '../../main/node/disk';
import { fitEquation } from '../support/fit-equation';
import { nistNonlinearNames, readNistProblem } from '../support/nist-nonlinear';
import { withoutReferenceData } from '../support/reference-data';
import { countCorrectDigits } from '../support/test-table';

test.for(nistNonlinearNames)('%s', async (name, { skip }) => {
  skip(...withoutReferenceData);
  const { path, equation, parameters, squares } = readNistProblem(name);
  const disk = new Disk();
  const table = await getTable(
    new Session(disk),
    { sources: [{ file: await disk.open(path), options: {} }], edits: [] },
    noopContext,
  );
  for (const startIndex of [0, 1]) {
    const { fit } = await fitEquation(
      table,
      equation,
      parameters.map(({ name, starts }) => ({ name, start: starts[startIndex] })),
    );
    expect(fit.status).toBe('converged');
    for (const { name: parameter, estimate, error } of parameters) {
      const index = fit.recipe.terms.findIndex((term) => term.name === parameter);
      expect(countCorrectDigits(fit.theta[index], estimate), parameter).toBeGreaterThanOrEqual(10);
      // Lanczos1's residuals are as small as the rounding of its data to doubles.
      expect(countCorrectDigits(fit.standardErrors[index], error), parameter).toBeGreaterThanOrEqual(
        name === 'Lanczos1' ? 2 : 9,
      );
    }
  }
  const { fit } = await fitEquation(table, equation);
  expect(countCorrectDigits(fit.deviance, squares)).toBeGreaterThanOrEqual(name === 'Lanczos1' ? 2 : 9);
});
