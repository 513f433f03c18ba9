/** Labelled and merged levels on simulated data. See cases.ts for the form of a case. */
import { readFileSync } from 'node:fs';
import { simulateCsv } from '../../support/engine/csv-request';

const files = {
  'data.csv': simulateCsv('x,code,g,y', 48, (drawNoise, row) => [
    drawNoise().toFixed(2),
    row % 11 === 3 ? -9 : 1 + (row % 4),
    row % 13 === 5 ? '' : ['a', 'b', "it's"][row % 3],
    (3 + drawNoise()).toFixed(3),
  ]),
};

const createLevelsEdit = (column, valuesByLabel) => ({
  kind: 'levels',
  column,
  levels: Object.entries(valuesByLabel).map(([label, values]) => ({ label, values })),
});

export const levelCases = {
  'labelled, swapped and merged levels, with edited cells': {
    files,
    options: { missingCodes: ['-9'] },
    edits: [
      { kind: 'set', record: 2, cells: [{ column: 'code', value: 4 }] },
      createLevelsEdit('code', { high: ['4', '3'], "it's low": ['1'], 2: ['2'] }),
      createLevelsEdit('g', { a: ['b'], b: ['a'] }),
      { kind: 'set', record: 3, cells: [{ column: 'g', value: null }] },
      { kind: 'set', record: 4, cells: [{ column: 'code', value: "it's low" }] },
    ],
  },
  'an SPSS file': {
    files: { 'survey.sav': readFileSync('test/fixtures/labelled/survey.sav') },
    model: { response: 'income', predictors: ['age', 'education'] },
    from: 'inline',
  },
};
