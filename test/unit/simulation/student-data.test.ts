import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { applySetup, captureLessonStep } from '#shared/documents/lesson/changes';
import { clearStudentData } from '#shared/documents/lesson/student-data';
import { createWorkspace } from '#shared/documents/workspace/changes';
import * as queries from '#shared/engine/queries';
import { getBestFit } from '#shared/engine/results/fit';
import { createHandOut } from '#shared/engine/results/hand-out';
import { prepareStudentData } from '#shared/engine/results/student-data';
import { getTable } from '#shared/engine/results/table';
import { openCsvRequest } from '../../support/engine/csv-request';
import { openContents } from '../../support/engine/memory-files';
import { createSimulation } from '../../support/simulations';

const studentIds = Array.from({ length: 40 }, (_, index) => `s${index}`);

/** A lesson with one step for each list of edits. */
function createLesson({ data, model }, studentData, editLists = [[]]) {
  const workspace = editLists.reduce(
    (previous, edits) => captureLessonStep({ ...previous, data: { ...data, edits } }),
    createWorkspace(data, model),
  );
  return { ...workspace, lesson: { ...workspace.lesson, studentData } };
}

async function handOutLesson(session, teacher, extraColumns = []) {
  const handOut = await createHandOut(session, teacher, extraColumns, noopContext);
  return { handOut, assign: await prepareStudentData(session, handOut, noopContext) };
}

async function getRows(session, { data }) {
  const { columns, rowCount } = await getTable(session, data, noopContext);
  return Array.from({ length: rowCount }, (_, row) => columns.map(({ values }) => values[row]));
}

const numberedCsv = `x,y\n${Array.from({ length: 12 }, (_, x) => `${x + 0.5},${((x * 7) % 5) + x + 0.25}`).join('\n')}\n`;

describe('a resample', () => {
  it('has frozen rows for an ID, however it is typed', async () => {
    const { session, request } = await openCsvRequest(numberedCsv);
    const { handOut, assign } = await handOutLesson(session, createLesson(request, 'resample'));
    const rows = await getRows(session, await assign('S 1001'));
    expect(rows.map(([x]) => x).join()).toMatchInlineSnapshot(
      `"3.5,5.5,6.5,6.5,4.5,8.5,6.5,9.5,0.5,6.5,9.5,9.5"`,
    );
    expect(await getRows(session, await assign('s1001'))).toEqual(rows);
    expect(await getRows(session, await assign('s1002'))).not.toEqual(rows);
    expect(await getRows(session, handOut)).toEqual(expect.arrayContaining(rows));
  });

  it('replaces another student’s, and can be cleared', async () => {
    const { session, request } = await openCsvRequest(numberedCsv);
    const { handOut, assign } = await handOutLesson(session, createLesson(request, 'resample'));
    const workspace = await assign('first');
    const next = await queries.assignStudentData(session, { workspace, studentId: 'second' }, noopContext);
    expect(next).toEqual(await assign('second'));
    expect(clearStudentData(next)).toEqual(handOut);
  });

  it('keeps exactly one copy of a row that a step excludes', async () => {
    const { session, request } = await openCsvRequest(readFileSync('examples/revision.csv', 'utf8'));
    const edits = [{ kind: 'exclude', record: 21, excluded: true }];
    const { assign } = await handOutLesson(session, createLesson(request, 'resample', [[], edits]));
    for (const id of studentIds.slice(0, 10)) {
      const workspace = await assign(id);
      const hours = (await getRows(session, workspace)).map(([value]) => value);
      expect([hours.indexOf(14), hours.lastIndexOf(14)]).toEqual([19, 19]);
      const { data } = applySetup(workspace, workspace.lesson.steps[1].setup);
      expect((await getTable(session, data, noopContext)).excludedRows).toEqual([19]);
    }
  });

  it('keeps a rare level', async () => {
    const lines = Array.from(
      { length: 30 },
      (_, row) => `${row === 7 ? 'rare' : 'ab'[row % 2]},${(row * 7) % 11}`,
    );
    const { session, request } = await openCsvRequest(`group,y\n${lines.join('\n')}\n`);
    const { assign } = await handOutLesson(session, createLesson(request, 'resample'));
    for (const id of studentIds)
      expect((await getBestFit(session, await assign(id), noopContext)).theta).toHaveLength(3);
  });

  it('is drawn again while it is separated', async () => {
    const lines = [0, 0, 0, 0, 1, 0, 1, 1, 1, 1].map((y, x) => `${x + 0.5},${y}`);
    const { session, request } = await openCsvRequest(`x,y\n${lines.join('\n')}\n`);
    const { assign } = await handOutLesson(session, createLesson(request, 'resample'));
    const [attempts, slopes] = [new Set(), new Set()];
    for (const id of studentIds) {
      const workspace = await assign(id);
      const { status, theta } = await getBestFit(session, workspace, noopContext);
      expect(status).toBe('converged');
      attempts.add(workspace.data.sources[0].draw.attempt);
      slopes.add(theta[1]);
    }
    expect(attempts.size).toBeGreaterThan(1);
    expect(slopes.size).toBeGreaterThan(35);
  });

  it('is reported as constrained where a step needs nearly every row', async () => {
    const isConstrained = async (degree) => {
      const { session, request } = await openCsvRequest(numberedCsv, { degree });
      return queries.isStudentDataConstrained(
        session,
        { workspace: createLesson(request, 'resample') },
        noopContext,
      );
    };
    expect([await isConstrained(2), await isConstrained(10)]).toEqual([false, true]);
  });

  it('does not depend on the hand-out’s extra columns', async () => {
    const text = numberedCsv.replaceAll('\n', ',1\n').replace(',1', ',extra');
    const { session, request } = await openCsvRequest(text, { predictors: [{ column: 'x' }] });
    const edits = [{ kind: 'set', record: 4, cells: [{ column: 'extra', value: 2 }] }];
    const teacher = createLesson(request, 'resample', [[], edits]);
    const getPairs = async (extraColumns) => {
      const { assign } = await handOutLesson(session, teacher, extraColumns);
      return (await getRows(session, await assign('s1'))).map((row) => row.slice(0, 2));
    };
    expect(await getPairs(['extra'])).toEqual(await getPairs([]));
  });
});

describe('a simulation for each student', () => {
  async function openSimulatedLesson(editLists) {
    const { session, files } = openContents({});
    const request = await queries.storeSimulation(session, { simulation: createSimulation() }, noopContext);
    return {
      session,
      files,
      ...(await handOutLesson(session, createLesson(request, 'simulation', editLists))),
    };
  }

  it('has frozen rows for an ID, which survive a workbook', async () => {
    const { session, files, handOut } = await openSimulatedLesson();
    const target = files.add('hand-out.slopewise');
    await queries.saveWorkbook(session, { workspace: handOut, target }, noopContext);
    const file = { ...target, size: files.contents.get(target.id).length };
    const workspace = await queries.loadWorkbook(session, { file }, noopContext);
    const drawn = await queries.assignStudentData(session, { workspace, studentId: 's1001' }, noopContext);
    const rows = await getRows(session, drawn);
    expect(rows).toHaveLength(30);
    expect(rows.slice(0, 3).join(' ')).toMatchInlineSnapshot(`"5.0019,8.7373 2.2654,4.66989 4.1944,9.11677"`);
    expect(rows).not.toEqual(await getRows(session, handOut));
  });

  it('applies the step’s edits', async () => {
    const edits = [{ kind: 'set', record: 2, cells: [{ column: 'y', value: 500 }] }];
    const { session, assign } = await openSimulatedLesson([edits]);
    expect((await getRows(session, await assign('s1')))[0][1]).toBe(500);
  });

  it('exports the student’s rows in the table and in a script', async () => {
    const { session, files, assign } = await openSimulatedLesson();
    const workspace = await assign('s1');
    const [[x, y]] = await getRows(session, workspace);
    const { data, model } = workspace;
    const target = files.add('table.csv');
    await queries.saveDataTable(session, { data, model, target }, noopContext);
    expect(String(files.contents.get(target.id))).toContain(`${x},${y},`);
    const script = await queries.generateScript(session, { data, model, language: 'r' }, noopContext);
    expect(JSON.stringify(script)).toContain(String(y));
  });
});
