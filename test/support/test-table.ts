import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { buildDesign } from '#shared/model/build-design';
import { createDefaultModel, createFormulaModel } from '#shared/model/default-model';
import { createRandomIntegers } from '#shared/numeric/random';

/** A table from `{ name: values }`. Text makes a category, and null or NaN is missing. */
export function createTestTable(columns, allocate = (byteLength) => new ArrayBuffer(byteLength)) {
  const tableColumns = Object.entries(columns).map(([name, cells]) => {
    const levels = cells.some((cell) => typeof cell === 'string')
      ? [...new Set(cells.filter((cell) => cell !== null))].sort()
      : undefined;
    const values = new Float64Array(allocate(8 * cells.length));
    cells.forEach((cell, row) => (values[row] = cell === null ? NaN : levels ? levels.indexOf(cell) : cell));
    return {
      name,
      kind: levels ? 'category' : 'number',
      levels,
      values,
      missingCount: values.filter(Number.isNaN).length,
    };
  });
  return {
    name: 'test',
    rowCount: tableColumns[0].values.length,
    columns: tableColumns,
    hasHeader: true,
    excludedRows: [],
    notices: [],
    metadataList: [],
  };
}

/** The design and best fit of the default model with these choices, on a table or on its columns. */
export async function fitTable(data, choices = {}, context = noopContext) {
  const table = 'rowCount' in data ? data : createTestTable(data);
  const design = await buildDesign(table, createDefaultModel(table, choices), context);
  return { table, design, fit: await findBestFit(design, context) };
}

/** The same for the model that a formula states. */
export async function fitFormula(data, formula, choices = {}) {
  const table = 'rowCount' in data ? data : createTestTable(data);
  const design = await buildDesign(table, createFormulaModel(table, formula, choices), noopContext);
  return { table, design, fit: await findBestFit(design, noopContext) };
}

/** Seeded draws for simulated data. */
export function createSampler(seed) {
  const integers = createRandomIntegers(seed);
  const uniform = () => (integers(2 ** 31) + 0.5) / 2 ** 31;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const column = (length, draw = normal) => Array.from({ length }, (_, row) => draw(row));
  return { uniform, normal, column, outcome: (eta) => Number(uniform() < 1 / (1 + Math.exp(-eta))) };
}

/** How many leading digits agree: the log relative error, as NIST's users report it. */
export const countCorrectDigits = (actual, expected) =>
  Math.min(15, -Math.log10(Math.abs(actual - expected) / (Math.abs(expected) || 1)));
