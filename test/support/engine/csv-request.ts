import { noopContext } from '#shared/base/task-context';
import { getTable } from '#shared/engine/results/table';
import { createDefaultModel } from '#shared/model/default-model';
import { createRandomIntegers } from '#shared/numeric/random';
import { openContents } from './memory-files';

/** A session on this text, and the request for its default model with some changes. */
export async function openCsvRequest(text, changes = {}) {
  const { files, session, data } = openContents({ 'data.csv': text });
  const model = { ...createDefaultModel(await getTable(session, data, noopContext)), ...changes };
  return { files, session, request: { data, model } };
}

/** CSV text. `row` is given a seeded source of numbers between −1 and 1, and the row's index. */
export function simulateCsv(header, rowCount, createRow) {
  const random = createRandomIntegers(7);
  const drawNoise = () => (random(2_000_001) - 1e6) / 1e6;
  return `${header}\n${Array.from({ length: rowCount }, (_, index) => createRow(drawNoise, index).join(',')).join('\n')}\n`;
}

/** Every path in a value that leads to NaN, as a number or within a text. */
export function findNaNPaths(value, path = '') {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, item]) => findNaNPaths(item, `${path}.${key}`));
  }
  return /NaN|undefined/.test(String(value ?? '')) ? [path] : [];
}
