import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { selectLessonStep, captureLessonStep, replaceSetups } from '#shared/documents/lesson/changes';
import { createWorkspace, appendEdit, applyModelChange } from '#shared/documents/workspace/changes';
import { getTable } from '#shared/engine/results/table';
import { getCellValue } from '#shared/table/table';
import { createTestEngine } from '../../support/engine/test-engine';
import { openContents } from '../../support/engine/memory-files';

const marks = `Confidential title
# private comment
name,hours,group,day,salary,score
Ada,1,a,2024-01-05,51234,3.1
Bob,2,b,2024-02-05,52345,4.9
Cyd,3.5,a,2024-03-05,53456,7.77123
Dee,4,secretgroup,2024-04-05,54567,8.8642
Eve,5,b,2024-05-05,55678,11.5
Fay,6,a,,56789,12.1
Gus,7,b,2024-07-05,57891,15.3
Hal,9,a,2024-08-05,58912,18.2
`;
const setScore = { kind: 'set', record: 6, cells: [{ column: 'score', value: 7 }] };
const deleteDee = { kind: 'delete', record: 7 };
const setPredictors = (workspace, ...columns) =>
  applyModelChange(workspace, { predictors: columns.map((column) => ({ column })) });

async function openWorkspace(contents, options) {
  const { session, data, model, runQuery } = await createTestEngine(openContents(contents, options));
  const fitTheta = async (workspace) => (await runQuery('getFitSummary', workspace)).theta;
  const readColumns = async ({ data }) => {
    const { columns } = await getTable(session, data, noopContext);
    const readValues = (column) => Array.from(column.values, (_, row) => getCellValue(column, row));
    return Object.fromEntries(columns.map((column) => [column.name, readValues(column)]));
  };
  async function exportHandOut(workspace, extraColumns = []) {
    const target = session.files.add('hand-out.slopewise');
    await runQuery('exportForStudents', { workspace, extraColumns, target });
    const bytes = session.files.contents.get(target.id);
    return {
      text: String(bytes),
      opened: await runQuery('loadWorkbook', { file: { ...target, size: bytes.length } }),
    };
  }
  return {
    workspace: createWorkspace(data, model),
    files: session.files,
    runQuery,
    fitTheta,
    readColumns,
    exportHandOut,
  };
}

test.each([
  ['named columns', 'score,salary,hours\n3,99887,1.5\n9,99776,4\n14,99665,8\n'],
  [
    'matched by position',
    'Ivy,1.5,a,2024-01-05,99887,3\nJon,4,b,2024-01-06,99776,9\nKim,8,a,2024-01-07,99665,14\n',
  ],
])('a test file of %s is handed out with only the kept columns', async (_name, contents) => {
  const { workspace, files, runQuery, exportHandOut } = await openWorkspace({ 'marks.csv': marks });
  const file = await files.store('private-test.csv', new TextEncoder().encode(contents));
  const teacher = {
    ...setPredictors(applyModelChange(workspace, { response: 'score' }), 'hours'),
    testSources: [{ file, options: { header: contents.startsWith('score') } }],
  };
  const computeScores = async ({ data, model, testSources }) =>
    (await runQuery('getValidation', { data, model, testSources, validation: { method: 'test-set' } }))
      .scores;
  const { text, opened } = await exportHandOut(teacher);
  expect(await computeScores(opened)).toEqual(await computeScores(teacher));
  expect(text).not.toMatch(/99887|Ivy|private/);
});

test('variable labels are handed out', async () => {
  const { workspace, runQuery, exportHandOut } = await openWorkspace({
    'survey.sav': readFileSync('test/fixtures/labelled/survey.sav'),
  });
  const teacher = setPredictors(
    applyModelChange(workspace, { response: 'income', family: 'linear' }),
    'education',
  );
  const listLabels = async ({ data, model }) =>
    (await runQuery('getDescriptiveStatistics', { data, model })).variables.map(({ name }) => name);
  const labels = await listLabels((await exportHandOut(teacher)).opened);
  expect(labels).toEqual(await listLabels(teacher));
  expect(labels).not.toContain('income');
});

async function openLesson() {
  const opened = await openWorkspace({ 'marks.csv': marks });
  const first = captureLessonStep(
    setPredictors(applyModelChange(opened.workspace, { response: 'score' }), 'hours'),
  );
  const excluded = appendEdit(setPredictors(first, 'hours', 'group'), {
    kind: 'exclude',
    record: 10,
    excluded: true,
  });
  return { ...opened, workspace: captureLessonStep(excluded) };
}

describe('a hand-out', () => {
  test('holds only the table as shown, and every step gives the same θ', async () => {
    const { workspace, runQuery, fitTheta, exportHandOut, readColumns } = await openLesson();
    const teacher = [setScore, deleteDee].reduce(appendEdit, workspace);
    expect(await runQuery('listUnusedColumns', { workspace: teacher })).toEqual(['name', 'day', 'salary']);
    const { text, opened } = await exportHandOut(teacher, ['day']);
    expect(text).not.toMatch(/Confidential|private|Ada|salary|51234|secretgroup|8\.8642|7\.77123/);
    expect(Object.keys(await readColumns(opened))).toEqual(['hours', 'group', 'day', 'score']);
    expect(opened.lesson.position).toBe(0);
    for (const step of [0, 1]) {
      const expected = await fitTheta(
        [setScore, deleteDee].reduce(appendEdit, selectLessonStep(workspace, step)),
      );
      expect(expected).toHaveLength(2 + step);
      expect(await fitTheta(selectLessonStep(opened, step))).toEqual(expected);
    }
  });

  test('keeps steps that were captured with different values, rows and names', async () => {
    const { workspace, exportHandOut, readColumns } = await openLesson();
    const added = { kind: 'add', cells: [{ column: 'hours', value: 20 }] };
    const edits = [setScore, deleteDee, added, { kind: 'rename', column: 'hours', name: 'time' }];
    const teacher = captureLessonStep(edits.reduce(appendEdit, workspace));
    const { opened } = await exportHandOut(teacher, ['name', 'day', 'salary']);
    for (const step of [0, 1, 2])
      expect(await readColumns(selectLessonStep(opened, step))).toEqual(
        await readColumns(selectLessonStep(teacher, step)),
      );
  });

  test('leaves out deleted and moved points of a canvas', async () => {
    const { workspace, exportHandOut, readColumns } = await openWorkspace({});
    const createCells = (x, y) => [
      { column: 'x', value: x },
      { column: 'y', value: y },
    ];
    const edits = [
      ...[1.2345, 6.789, 3].map((x) => ({ kind: 'add', cells: createCells(x, 1) })),
      { kind: 'delete', record: -1 },
      { kind: 'set', record: -2, cells: createCells(2, 5) },
    ];
    const { text, opened } = await exportHandOut(edits.reduce(appendEdit, workspace));
    expect(text).not.toMatch(/1\.2345|6\.789/);
    expect(await readColumns(opened)).toEqual({ x: [2, 3], y: [5, 1] });
  });

  test.each(['octave-v6.mat', 'openpyxl.xlsx', 'pandas.xlsx', 'r.csv2', 'pandas-unnamed.csv'])(
    'of %s has its table, and not its bytes',
    async (name) => {
      const bytes = readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url));
      const { workspace, runQuery, exportHandOut, readColumns } = await openWorkspace({ [name]: bytes });
      const { text, opened } = await exportHandOut(
        workspace,
        await runQuery('listUnusedColumns', { workspace }),
      );
      expect(await readColumns(opened)).toEqual(await readColumns(workspace));
      expect(text).not.toContain(String(bytes.subarray(0, 60)));
    },
  );

  test('keeps every number and level exactly', async () => {
    const level = fc.constantFrom(
      'a',
      'A',
      'NA',
      'None',
      '01',
      '1',
      '=b',
      'c,d',
      'say "e"',
      'f\ng',
      '#h',
      'Total',
      '',
    );
    const number = fc.option(
      fc.double({ noNaN: true, min: -1e100, max: 1e100 }).map((value) => value + 0),
      { nil: '' },
    );
    const rows = fc.array(fc.tuple(level, number), { minLength: 3, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(rows, async (rows) => {
        const lines = rows.map(([text, x], row) => `"${text.replaceAll('"', '""')}",${x},${row}.5\n`);
        const options = { header: true, separator: 'comma', similarLevels: 'keep', keepsAmbiguousRows: true };
        const csv = `group,x,y\nb,1.5,7\nb,2.5,9\n${lines.join('')}`;
        const { workspace, exportHandOut, readColumns } = await openWorkspace({ 'a.csv': csv }, options);
        const { opened } = await exportHandOut(workspace, ['group', 'x', 'y']);
        expect(await readColumns(opened)).toEqual(await readColumns(workspace));
      }),
    );
  });
});

test('the scaling convention is stored per step, in a workbook and in a hand-out', async () => {
  const { workspace, files, runQuery, exportHandOut } = await openWorkspace({ 'marks.csv': marks });
  const population = { ...workspace, deviation: 'population' };
  expect((await exportHandOut(population)).opened.deviation).toBe('population');

  const lesson = captureLessonStep({ ...captureLessonStep(workspace), deviation: 'population' });
  const target = files.add('lesson.slopewise');
  await runQuery('saveWorkbook', { workspace: lesson, target });
  const file = { ...target, size: files.contents.get(target.id).length };
  const reopened = await runQuery('loadWorkbook', { file });
  expect(reopened.deviation).toBe('population');
  for (const opened of [reopened, (await exportHandOut(lesson)).opened])
    expect([0, 1].map((step) => selectLessonStep(opened, step).deviation)).toEqual([undefined, 'population']);
});

describe("a teacher's correction", () => {
  test('reaches every step, while an exclusion stays in its own', async () => {
    const { workspace, runQuery, readColumns } = await openLesson();
    expect(await runQuery('correctLesson', { workspace })).toBeNull();
    const rename = { kind: 'rename', column: 'hours', name: 'time' };
    const exclusion = { kind: 'exclude', record: 4, excluded: true };
    const edited = [setScore, exclusion, rename].reduce(appendEdit, workspace);
    const corrected = replaceSetups(edited, await runQuery('correctLesson', { workspace: edited }));
    const first = selectLessonStep(corrected, 0);
    expect(first.data.edits).toEqual([setScore, rename]);
    expect(first.model.predictors).toEqual([{ column: 'time' }]);
    expect((await readColumns(selectLessonStep(corrected, 1))).score[2]).toBe(7);
    expect(await runQuery('correctLesson', { workspace: corrected })).toBeNull();
  });

  test('may be an import setting', async () => {
    const { workspace, runQuery, readColumns } = await openLesson();
    const sources = [{ ...workspace.data.sources[0], options: { missingCodes: ['9'] } }];
    const edited = { ...workspace, data: { ...workspace.data, sources } };
    const corrected = replaceSetups(edited, await runQuery('correctLesson', { workspace: edited }));
    expect((await readColumns(selectLessonStep(corrected, 0))).hours.at(-1)).toBeUndefined();
    expect(await runQuery('correctLesson', { workspace: corrected })).toBeNull();
  });
});

describe('a source that is opened again', () => {
  test('keeps the model, notes and lesson, and each edit follows its row', async () => {
    const { workspace, runQuery, files, readColumns } = await openLesson();
    const edited = { ...[setScore, deleteDee].reduce(appendEdit, workspace), notes: 'Mine' };
    const later = marks.replace('Ada,', 'New,8,a,2024-01-01,50000,16\nAda,').replace(/Dee.*\n/, '');
    const result = await runQuery('followChangedSources', {
      workspace: edited,
      files: [files.add('marks.csv', later)],
    });
    expect(result).toMatchObject({ droppedEditCount: 1, workspace: { notes: 'Mine', model: edited.model } });
    expect((await readColumns(result.workspace)).score).toEqual([16, 3.1, 4.9, 7, 11.5, 12.1, 15.3, 18.2]);
    expect(result.workspace.lesson.steps[1].setup.edits).toEqual([
      { kind: 'exclude', record: 10, excluded: true },
    ]);
  });

  test.each([marks, 'a,b\n1,2\n3,5\n'])(
    'carries nothing to the same bytes, or to another table',
    async (text) => {
      const { workspace, runQuery, files } = await openLesson();
      expect(
        await runQuery('followChangedSources', { workspace, files: [files.add('marks.csv', text)] }),
      ).toBeNull();
    },
  );
});

test('a hand-out keeps the labels and order of levels, and not the texts that they replaced', async () => {
  const { workspace, fitTheta, exportHandOut } = await openWorkspace({ 'marks.csv': marks });
  const levels = [
    { label: 'z', values: ['b', 'secretgroup'] },
    { label: '1', values: ['a'] },
  ];
  const recoded = appendEdit(setPredictors(workspace, 'group'), { kind: 'levels', column: 'group', levels });
  const { text, opened } = await exportHandOut(recoded);
  expect(await fitTheta(opened)).toEqual(await fitTheta(recoded));
  expect(text).not.toContain('secretgroup');
});
