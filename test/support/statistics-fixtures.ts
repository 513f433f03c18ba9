import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createTestEngine } from './engine/test-engine';
import { openContents } from './engine/memory-files';

/** The path of one of the simulated tables in test/fixtures/statistics. */
export const getFixturePath = (name) =>
  fileURLToPath(new URL(`../fixtures/statistics/${name}.csv`, import.meta.url));

export const readFixture = (name) => readFileSync(getFixturePath(name), 'utf8');

/** Opens CSV text. `source` is its default model with `changes`, and `query` calls the engine on that model. */
export async function openCsvText(text, changes = {}, options = {}) {
  const opened = openContents({ 'data.csv': text });
  opened.data.sources[0].options = options;
  const { runQuery, data, model } = await createTestEngine(opened);
  const source = { data, model: { ...model, ...changes } };
  const query = (name, request) => runQuery(name, { ...source, source, ...request });
  const addCases = (cases) => [{ file: opened.files.add('cases.csv', cases), options: {} }];
  return {
    source,
    query,
    addCases,
    /** The preview's cells by column heading. */
    async predictRows(cases, request) {
      const { columns, rows } = await query('predictFile', {
        cases: addCases(cases),
        start: 0,
        count: 50,
        ...request,
      });
      return Object.fromEntries(
        columns.map(({ heading }, index) => [heading, rows.map((row) => row[index])]),
      );
    },
    /** Saves the model, and returns the source that reads the saved file. */
    async saveModel(request) {
      const target = opened.files.add('model.json');
      await query('saveModel', { target, ...request });
      return { file: opened.files.add('model.json', opened.files.contents.get(target.id)) };
    },
  };
}
