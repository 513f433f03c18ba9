import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { buildDesign } from '#shared/model/build-design';
import { createDefaultModel } from '#shared/model/default-model';
import { createEquationChange } from '#shared/model/equation-model';
import { createTestTable } from './test-table';

/** The design and best fit of an equation, on a table or on its columns. */
export async function fitEquation(data, text, parameters = []) {
  const table = 'rowCount' in data ? data : createTestTable(data);
  const spec = { ...createDefaultModel(table), ...createEquationChange({ text, parameters }, table.columns) };
  const design = await buildDesign(table, spec, noopContext);
  return { design, fit: await findBestFit(design, noopContext) };
}
