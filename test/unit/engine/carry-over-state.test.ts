import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { hasUnsavedWork } from '#shared/documents/workspace/unsaved-work';
import {
  createWorkspace,
  appendEdit,
  applyModelChange,
  applyTableState,
} from '#shared/documents/workspace/changes';
import { carryOverState, loadWorkbook, saveWorkbook, suggestModel } from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { openContents } from '../../support/engine/memory-files';
import { getTableCells } from '../../support/engine/read-table';
import { alterWorkbook } from '../../support/workbook-bytes';

const readInput = (name) => readFileSync(`test/fixtures/inputs/window/${name}`);
const createExclusion = (record) => ({ kind: 'exclude', record, excluded: true });

async function openEditor(content, options = {}) {
  const { files, session, data } = openContents({ data: content }, options);
  const editor = {
    files,
    session,
    workspace: createWorkspace(data, await suggestModel(session, { data }, noopContext)),
    addEdit: (edit) => (editor.workspace = appendEdit(editor.workspace, edit)),
    setModel: (change) => (editor.workspace = applyModelChange(editor.workspace, change)),
    getTable: () => getTable(session, editor.workspace.data, noopContext),
    async setOptions(change) {
      const sources = editor.workspace.data.sources.map((old) => ({
        ...old,
        options: { ...old.options, ...change },
      }));
      editor.workspace = applyTableState(
        editor.workspace,
        await carryOverState(session, { ...editor.workspace, sources }, noopContext),
      );
    },
  };
  return editor;
}

const numbers = '1,2,3\n2,1,5\n3,-999,6\n4,3,9\n5,8,9\n';

test('edits and the model keep their lines and columns when the header or a missing code changes', async () => {
  const editor = await openEditor(numbers);
  editor.addEdit(createExclusion(4));
  editor.addEdit({ kind: 'set', record: 2, cells: [{ column: 'y', value: 50 }] });
  editor.setModel({ predictors: [{ column: 'x2' }] });
  await editor.setOptions({ header: true, missingCodes: ['-999'] });
  const table = await editor.getTable();
  expect([table.excludedRows, getTableCells(table)[3]]).toEqual([[2], [50, 6, 9, 9]]);
  expect(editor.workspace.model).toMatchObject({ response: '3', predictors: [{ column: '2' }] });
});

test.each([{ lastLine: 3 }, { separator: 'tab' }, { encoding: 'utf-16le' }, { skipLines: 99 }])(
  'trying %j and reverting it loses nothing',
  async (options) => {
    const editor = await openEditor(`a,b,c\n${numbers}`);
    editor.addEdit({ kind: 'rename', column: 'b', name: 'dose' });
    editor.addEdit({ kind: 'set', record: 5, cells: [{ column: 'dose', value: 7 }] });
    editor.setModel({ degree: 2, predictors: [{ column: 'dose' }] });
    const { data, model } = editor.workspace;
    await editor.setOptions(options);
    await editor.setOptions({ [Object.keys(options)[0]]: undefined });
    expect([editor.workspace.data, editor.workspace.model]).toEqual([data, model]);
  },
);

test('a change of encoding carries names and levels into the model, the edits and the overrides', async () => {
  const editor = await openEditor(
    Buffer.from('Größe,Tür,y\n1,grün,2\n2,rot,3\n99,grün,5\n4,rot,4\n', 'latin1'),
  );
  const [size, door] = (await editor.getTable()).columns;
  await editor.setOptions({ columnMissingCodes: [{ column: size.name, codes: ['99'] }] });
  editor.setModel({
    degree: 2,
    predictors: [{ column: size.name }, { column: door.name, reference: door.levels[0] }],
  });
  editor.addEdit({ kind: 'set', record: 3, cells: [{ column: door.name, value: door.levels[0] }] });
  await editor.setOptions({ encoding: 'windows-1252' });
  expect(editor.workspace.model).toMatchObject({
    degree: 2,
    predictors: [{ column: 'Größe' }, { column: 'Tür', reference: 'grün' }],
  });
  expect(getTableCells(await editor.getTable())).toMatchObject({
    Größe: [1, 2, null, 4],
    Tür: ['grün', 'grün', 'grün', 'rot'],
  });
});

test('each sheet keeps its own edits and overrides, in a saved workbook too', async () => {
  const editor = await openEditor(readInput('sheet-per-year.xlsx'));
  const original = await editor.getTable();
  const { selected: first, all } = original.metadataList[0].sheet;
  const second = all[all.indexOf(first) + 1];
  editor.addEdit({ kind: 'set', record: 2, cells: [{ column: original.columns.at(-1).name, value: 1234 }] });
  await editor.setOptions({ lastLine: 5 });
  const edited = getTableCells(await editor.getTable());

  await editor.setOptions({ sheet: second });
  const untouched = await openEditor(readInput('sheet-per-year.xlsx'));
  await untouched.setOptions({ sheet: second });
  expect(getTableCells(await editor.getTable())).toEqual(getTableCells(await untouched.getTable()));
  editor.addEdit(createExclusion(3));

  const target = editor.files.add('saved');
  await saveWorkbook(editor.session, { workspace: editor.workspace, target }, noopContext);
  const file = editor.files.add('saved', editor.files.contents.get(target.id));
  editor.workspace = await loadWorkbook(editor.session, { file }, noopContext);
  await editor.setOptions({ sheet: first });
  const back = await editor.getTable();
  expect([getTableCells(back), back.excludedRows]).toEqual([edited, []]);
  await editor.setOptions({ sheet: second });
  expect((await editor.getTable()).excludedRows).toEqual([1]);
});

test('a saved plan replaces detection until an import option changes', async () => {
  const editor = await openEditor(`a,b,c\n${numbers}`);
  const target = editor.files.add('saved');
  await saveWorkbook(editor.session, { workspace: editor.workspace, target }, noopContext);
  const bytes = alterWorkbook(editor.files.contents.get(target.id), ({ workspace }) => {
    workspace.data.sources[0].plans[0].plan.text.firstLine = 4;
  });
  editor.workspace = await loadWorkbook(
    editor.session,
    { file: editor.files.add('saved', bytes) },
    noopContext,
  );
  expect((await editor.getTable()).rowCount).toBe(3);
  await editor.setOptions({ missingCodes: ['-999'] });
  expect((await editor.getTable()).rowCount).toBe(5);
});

test('edits stay with their .mat variables, in a saved workbook too', async () => {
  const editor = await openEditor(readFileSync('test/fixtures/files/octave-mixed.mat'), {
    variables: ['step', 'count'],
  });
  const setSecondRow = (column, value) =>
    editor.addEdit({ kind: 'set', record: 2, cells: [{ column, value }] });
  async function selectVariables(...variables) {
    await editor.setOptions({ variables });
    const table = await editor.getTable();
    return [getTableCells(table), table.excludedRows];
  }
  // The unedited values are those in test/fixtures/files/make.m.
  const step = [1, 2, 3, 4];
  setSecondRow('count', 50);
  editor.addEdit(createExclusion(3));
  expect(await selectVariables('step', 'passed')).toEqual([{ step, passed: [1, 0, 0, 1] }, []]);
  setSecondRow('step', 9);

  const target = editor.files.add('saved');
  await saveWorkbook(editor.session, { workspace: editor.workspace, target }, noopContext);
  const file = editor.files.add('saved', editor.files.contents.get(target.id));
  editor.workspace = await loadWorkbook(editor.session, { file }, noopContext);
  expect(await selectVariables('step', 'count')).toEqual([{ step, count: [-3, 50, 7, 300] }, [2]]);
  expect(await selectVariables('step', 'passed')).toEqual([{ step: [1, 9, 3, 4], passed: [1, 0, 0, 1] }, []]);
});

test('an edit on an inactive sheet is unsaved work, and viewing that sheet is not', async () => {
  const editor = await openEditor(readInput('sheet-per-year.xlsx'));
  const [first, second] = (await editor.getTable()).metadataList[0].sheet.all;
  await editor.setOptions({ sheet: first });
  editor.addEdit(createExclusion(3));
  const saved = editor.workspace;
  await editor.setOptions({ sheet: second });
  await editor.setOptions({ sheet: first });
  expect(hasUnsavedWork(editor.workspace, saved)).toBe(false);

  await editor.setOptions({ sheet: second });
  editor.addEdit(createExclusion(3));
  await editor.setOptions({ sheet: first });
  expect(hasUnsavedWork(editor.workspace, saved)).toBe(true);
});
