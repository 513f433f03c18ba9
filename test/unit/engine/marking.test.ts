import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { selectLessonStep, updateLessonStep } from '#shared/documents/lesson/changes';
import { createGradebook, formatGradebookCsv } from '#shared/documents/marking/gradebook';
import {
  changeManualMark,
  selectSubmission,
  setFingerprintAccepted,
} from '#shared/documents/marking/marking';
import { groupWrongAnswers } from '#shared/documents/marking/wrong-answers';
import { appendEdit, applyModelChange, applyRunChange } from '#shared/documents/workspace/changes';
import { hasUnsavedWork } from '#shared/documents/workspace/unsaved-work';
import { createHandOut } from '#shared/engine/results/hand-out';
import { goalTimeouts } from '#shared/engine/results/marks';
import { getTable } from '#shared/engine/results/table';
import { simulateCsv } from '../../support/engine/csv-request';
import { createHomework, rightAnswers } from '../../support/homework';
import { createSimulation } from '../../support/simulations';

const changeRun = (change) => (state) => applyRunChange(state, change);
const changeModel = (change) => (state) => applyModelChange(state, change);
const addEdit = (edit) => (state) => appendEdit(state, edit);
const selectPredictors = (...columns) => changeModel({ predictors: columns.map((column) => ({ column })) });
const setResponse = (record, value) => addEdit({ kind: 'set', record, cells: [{ column: 'y', value }] });
const converge = changeRun({ scale: true, learningRate: 1, iterations: 20 });
const changeStep = (workspace, index, change) => updateLessonStep(selectLessonStep(workspace, index), change);
const listPoints = ({ rows }) =>
  rows.map(({ studentId, marks }) => [studentId, ...marks.map(({ points }) => points)]);
const listRejections = ({ rejectedFiles }) =>
  Object.fromEntries(rejectedFiles.map(({ path, kind }) => [path, kind]));

test('answers and goals are marked, and wrong answers are grouped by their mistake', async () => {
  const { handIn, markFiles } = await createHomework();
  const gradebook = createGradebook(
    await markFiles({
      a: handIn('s10', {
        answers: { ...rightAnswers, why: 'Because.' },
        goals: { 1: [converge], 2: [selectPredictors('x', 'z')] },
      }),
      b: handIn('s2', { answers: { slope: '0.9', step: '2.88', convex: '0' }, goals: { 1: [] } }),
      c: handIn('s3', { answers: { slope: 'steep', step: '2,881', convex: '7' } }),
      d: handIn('s4', { answers: { step: '5' } }),
    }),
  );
  expect(formatGradebookCsv(gradebook)).toBe(`student,Q1,Q2,Q3,Q4,Goal 2,Goal 3,total,out_of,unmarked
s2,0,0,0,0,0,0,0,8,0
s3,0,0,0,0,0,0,0,8,0
s4,0,0,0,0,0,0,0,8,0
s10,1,2,1,,1,1,6,8,1
`);
  expect(groupWrongAnswers(gradebook, 1)).toMatchObject([
    { answers: ['2.88', '2,881'], mistakes: [{ title: 'Missing 1/m' }], rows: { length: 2 } },
    { answers: ['5'], mistakes: [] },
  ]);
  expect(gradebook.rows[0].marks[2]).toMatchObject({ answer: 'No', expected: 'Yes' });
});

test('with data for each student, an answer is right only on their own data', async () => {
  const csv = simulateCsv('x,y', 30, (noise, index) => [index / 10, index + 9 * noise()]);
  const { session, workspace, handOut, handIn, markFiles, runQuery } = await createHomework({
    csv,
    studentData: 'resample',
  });
  async function computeSlope(studentId) {
    const { data } = await runQuery('assignStudentData', { workspace: handOut, studentId });
    const [x, y] = (await getTable(session, data, noopContext)).columns.map(({ values }) => [...values]);
    const meanX = x.reduce((sum, value) => sum + value) / x.length;
    const sumProducts = (other) => x.reduce((sum, value, i) => sum + (value - meanX) * other[i], 0);
    return String(sumProducts(y) / sumProducts(x));
  }
  const slope = await computeSlope('ada1');
  const contents = { a: handIn(' ADA 1', { answers: { slope } }), b: handIn('ben', { answers: { slope } }) };
  const { rows } = createGradebook(await markFiles(contents));
  expect(rows.map(({ total }) => total)).toEqual([1, 0]);
  expect(Number(rows[1].marks[0].expected)).toBeCloseTo(Number(await computeSlope('ben')), 4);

  const state = await runQuery('getStudentState', { ...workspace, ...rows[0], stepIndex: 0 });
  expect((await runQuery('getFitSummary', state)).theta[1]).toBeCloseTo(Number(slope), 10);
});

test('with a simulation for each student, the mark follows from their ID', async () => {
  const { session, workspace, handIn, markFiles, runQuery } = await createHomework();
  const { data } = await runQuery('storeSimulation', { simulation: createSimulation() });
  const simulated = { ...workspace, data, lesson: { ...workspace.lesson, studentData: 'simulation' } };
  const handOut = await createHandOut(session, simulated, [], noopContext);
  const drawn = await runQuery('assignStudentData', { workspace: handOut, studentId: 'ada' });
  const work = {
    answers: { slope: String((await runQuery('getFitSummary', drawn)).theta[1]) },
    assignment: { fingerprint: handOut.lesson.fingerprint },
  };
  const marked = await markFiles({ a: handIn('ada', work), b: handIn('ben\ud800', work) }, simulated);
  expect(createGradebook(marked).rows.map(({ total }) => total)).toEqual([1, 0]);
});

// The app wrote both files. Ada typed the least-squares slope of her exported rows.
test('a frozen submission still counts against its frozen workbook', async () => {
  const { files, runQuery, markFiles } = await createHomework();
  const readFixture = (name) => readFileSync(new URL(`../../fixtures/submissions/${name}`, import.meta.url));
  const file = files.add('teacher.slopewise', readFixture('teacher.slopewise'));
  const marked = await markFiles(
    { a: readFixture('version-1.submission') },
    await runQuery('loadWorkbook', { file }),
  );
  const gradebook = createGradebook(marked);
  expect(listPoints(gradebook)).toEqual([['Ada 1', 1, 1, null]]);
  expect(Number(gradebook.rows[0].marks[1].expected)).toBeCloseTo(0.07011, 5);
});

describe('a goal', () => {
  const flatten = [2, 3, 4, 5].map((record) => setResponse(record, 0));
  const compute = (column, expression) => addEdit({ kind: 'compute', column, expression });
  const rename = (column, name) => addEdit({ kind: 'rename', column, name });
  const exclude = (record) => addEdit({ kind: 'exclude', record, excluded: true });
  const appendRawEdit = (edit) => (state) => ({
    ...state,
    data: { ...state.data, edits: [...state.data.edits, edit] },
  });

  async function markGoal(stepIndex, changes, stepChange = {}) {
    const { session, workspace, handIn, markFiles } = await createHomework();
    const changed = changeStep(workspace, stepIndex, stepChange);
    const { fingerprint } = (await createHandOut(session, changed, ['z'], noopContext)).lesson;
    const content = handIn('ada', { goals: { [stepIndex]: changes }, assignment: { fingerprint } });
    return createGradebook(await markFiles({ a: content }, changed)).rows[0].marks[3 + stepIndex];
  }

  test.each([
    ['overwritten values', 1, flatten, /Changes to the data/],
    ['a filter', 2, [addEdit({ kind: 'filter', expression: 'x < 3' })], /Changes to the data/],
    ['excluded rows', 2, [exclude(2), exclude(3)], /Changes to the data/],
    ['deleted rows', 2, [2, 3].map((record) => addEdit({ kind: 'delete', record })), /Changes to the data/],
    ['a test set', 2, [addEdit({ kind: 'hold-out', expression: 'x > 2' })], /Changes to the data/],
    [
      'another response',
      1,
      [compute('tiny', 'y / 1000'), changeModel({ response: 'tiny' })],
      /Changes to the model/,
    ],
    ['weights', 1, [compute('w', '1e-6 * x'), changeModel({ weights: 'w' })], /Changes to the model/],
    ['no intercept', 2, [changeModel({ intercept: false })], /Changes to the model/],
    [
      'a rename that would redirect the response',
      1,
      [compute('tiny', 'y / 1000'), rename('y', 'tiny')],
      /Changes to the data/,
    ],
    ['a copy of the response', 2, [compute('copy', '2 * y'), selectPredictors('copy')], /from itself/],
    ['the response in a term', 2, [changeModel({ terms: [['I(2 * y)']] })], /from itself/],
    ['the response as an offset', 2, [changeModel({ offset: 'y' })], /from itself/],
    ['a column that was not handed out', 2, [selectPredictors('x', 'secret')], /secret/],
    [
      'a definition over a column of the file',
      1,
      [appendRawEdit({ kind: 'compute', column: 'y', expression: '0' })],
      /Changes to the data/,
    ],
    [
      'too many steps',
      1,
      [converge, changeRun({ iterations: 500, learningRate: 0.1 })],
      /Steps taken at most 50/,
    ],
    ['a start of the wrong length', 1, [changeRun({ start: [1, 2, 3] })], /./],
  ])('is not met by %s', async (_, stepIndex, changes, reason) => {
    expect(await markGoal(stepIndex, changes)).toMatchObject({
      points: 0,
      reason: expect.stringMatching(reason),
    });
  });

  test.each([
    ['despite a rename and an edit that it does not need', 1, [rename('y', 'height'), exclude(2), converge]],
    [
      'by a computed predictor',
      2,
      [compute('double', '2 * z'), rename('x', 'age'), selectPredictors('age', 'double')],
    ],
    [
      'by excluding rows where it counts them',
      2,
      [exclude(3)],
      {
        goal: [
          { quantity: 'excludedRows', relation: 'is', value: 1 },
          { quantity: 'rSquared', relation: 'above', value: 0.985 },
        ],
      },
    ],
    ['by overwritten values where the teacher allows any change', 1, flatten, { allowsAnyChange: true }],
  ])('is met %s', async (_, stepIndex, changes, stepChange = {}) => {
    expect(await markGoal(stepIndex, changes, stepChange)).toMatchObject({ points: 1 });
  });

  test('that takes too long is left to the teacher, and spares the other marks', async () => {
    const original = { ...goalTimeouts };
    onTestFinished(() => void Object.assign(goalTimeouts, original));
    goalTimeouts.firstMs = 20;
    const csv = simulateCsv('x,y', 2000, (noise) => [noise(), noise()]);
    const { handIn, markFiles } = await createHomework({ csv });
    const crawl = changeRun({ solver: 'sgd', batchSize: 1000, learningRate: 1e-12, iterations: 10_000_000 });
    const content = handIn('ada', { answers: { convex: '1' }, goals: { 1: [crawl] } });
    const gradebook = createGradebook(
      await markFiles({
        'slow.submission': content,
        'billion.submission': Buffer.from(content).toString().replace('10000000', '1000000000'),
      }),
    );
    expect(listPoints(gradebook)).toEqual([['ada', 0, 0, 1, 0, null, 0]]);
    expect(gradebook.rejectedFiles).toMatchObject([
      { kind: 'damaged', message: expect.stringContaining('iterations') },
    ]);
  });
});

test('each file that does not count is listed with its cause', async () => {
  const { handIn, markFiles } = await createHomework();
  const [ada, ben] = ['AB 12', 'ben'].map((studentId) => handIn(studentId, { answers: rightAnswers }));
  const archive = zipSync({
    'cy/renamed.txt': handIn('cy'),
    'cy/RENAMED.txt': handIn('cz'),
    '../outside.submission': handIn('dz\ud800'),
    'cy/essay.pdf': Buffer.from('%PDF-'),
    '__MACOSX/cy/._x': ada,
    'di.zip': zipSync({ 'di.submission': handIn('di'), 'deep.zip': zipSync({}) }),
  });
  const marked = await markFiles({
    'ben (1).submission': ben,
    'ben.submission': ben,
    'ada.submission': ada,
    'later.submission': handIn('ab12', { savedAt: '2027-01-08T11:00:00.000Z' }),
    'short.submission': ada.subarray(0, 90),
    'empty.submission': '',
    'null.submission': 'null',
    'newer.submission': '{"format":"slopewise-submission","version":2}',
    'foreign.submission': handIn('ed', { assignment: { id: 'homework-2' } }),
    'old.submission': handIn('flo', { assignment: { fingerprint: 'abc-2' } }),
    'class.zip': archive,
    'cut.zip': archive.subarray(0, 200),
    '.DS_Store': 'x',
  });
  const gradebook = createGradebook(marked);
  expect(gradebook.rows.map(({ path }) => path)).toEqual([
    'later.submission',
    'ben.submission',
    'class.zip/cy/renamed.txt',
    'class.zip/cy/RENAMED.txt',
    'class.zip/di.zip/di.submission',
    'class.zip/../outside.submission',
  ]);
  expect(listRejections(gradebook)).toEqual({
    'ben (1).submission': 'duplicate',
    'ada.submission': 'duplicate',
    'short.submission': 'damaged',
    'empty.submission': 'damaged',
    'null.submission': 'damaged',
    'newer.submission': 'damaged',
    'foreign.submission': 'foreign',
    'old.submission': 'outdated',
    'class.zip/cy/essay.pdf': 'stray',
    'class.zip/di.zip/deep.zip': 'damaged',
    'cut.zip': 'damaged',
  });

  const { checksum } = marked.submissions.find(({ path }) => path === 'ada.submission');
  const { rows } = createGradebook(
    marked,
    setFingerprintAccepted(selectSubmission({}, 'ab12', checksum), 'abc-2', true),
  );
  expect([rows[0].path, rows.at(-1).path]).toEqual(['ada.submission', 'old.submission']);
});

describe('a submission', () => {
  const changeQuestion = (change) => (workspace) => {
    const [first, ...others] = workspace.lesson.steps[0].questions;
    return changeStep(workspace, 0, { questions: [{ ...first, ...change(first) }, ...others] });
  };
  const changeSetup = (change) => (workspace) =>
    changeStep(workspace, 0, { setup: { ...workspace.lesson.steps[0].setup, ...change } });

  test.each([
    ['key', changeQuestion(({ key }) => ({ key: { ...key, quantity: { name: 'rSquared' } } })), [0]],
    [
      'tolerance',
      changeQuestion(({ key }) => ({ key: { ...key, tolerance: { kind: 'absolute', value: 0.1 } } })),
      [1],
    ],
    [
      'points',
      (workspace) => changeStep(changeQuestion(() => ({ points: 5 }))(workspace), 1, { goalPoints: 3 }),
      [0],
    ],
    [
      'title, notes and view',
      (workspace) => ({
        ...changeStep(changeSetup({ view: 'data' })(workspace), 1, { title: 'New' }),
        notes: 'New',
      }),
      [0],
    ],
    ['edits outside the lesson', setResponse(2, 9), [0]],
    ['prompt', changeQuestion(() => ({ prompt: 'What is the intercept?' })), []],
    ['run', changeSetup({ run: { solver: 'gradient', scale: false, learningRate: 0.2 } }), []],
    ['data', changeSetup({ edits: [{ kind: 'delete', record: 2 }] }), []],
  ])('after a change of the teacher’s %s counts unless it is outdated', async (_, change, totals) => {
    const { workspace, handIn, markFiles, files, runQuery, saveWorkbook } = await createHomework();
    const file = files.add('homework.slopewise', await saveWorkbook(change(workspace)));
    const marked = await markFiles(
      { a: handIn('ada', { answers: { slope: '0.9' } }) },
      await runQuery('loadWorkbook', { file }),
    );
    expect(createGradebook(marked).rows.map(({ total }) => total)).toEqual(totals);
  });

  test('is marked against a correction that only the export took', async () => {
    const { session, workspace, handIn, markFiles } = await createHomework();
    // The slope rises by 1.5 / 5 of the change in the last y.
    const corrected = addEdit({ kind: 'rename', column: 'x', name: 'age' })(setResponse(5, 4.8)(workspace));
    const { fingerprint } = (await createHandOut(session, corrected, [], noopContext)).lesson;
    const content = handIn('ada', { answers: { slope: '1.16' }, assignment: { fingerprint } });
    expect(createGradebook(await markFiles({ a: content }, corrected)).rows).toMatchObject([{ total: 1 }]);
  });

  test('cannot be marked from the hand-out', async () => {
    const { handOut, handIn, markFiles } = await createHomework();
    await expect(markFiles({ a: handIn('ada') }, handOut)).rejects.toThrow('holds no key');
  });
});

test('a manual mark is saved, stays out of hand-outs, and does not pass to another answer', async () => {
  const { session, files, workspace, handIn, markFiles, runQuery, saveWorkbook } = await createHomework();
  const first = await markFiles({ a: handIn('Ada', { answers: { slope: '0.9', why: 'A bowl.' } }) });
  const { marks } = createGradebook(first).rows[0];
  const marking = changeManualMark(changeManualMark({}, marks[0].key, { points: 0.5 }), marks[3].key, {
    points: 2,
    comment: 'Good',
  });
  expect(hasUnsavedWork({ ...workspace, marking }, workspace)).toBe(true);
  const file = files.add('homework.slopewise', await saveWorkbook({ ...workspace, marking }));
  const reopened = await runQuery('loadWorkbook', { file });
  expect(listPoints(createGradebook(first, reopened.marking))).toEqual([['Ada', 0.5, 0, 0, 2, 0, 0]]);
  expect(JSON.stringify(await createHandOut(session, reopened, [], noopContext))).not.toMatch(/ada|Good/);

  const second = await markFiles({ a: handIn('ADA', { answers: { slope: '0.9', why: 'No idea.' } }) });
  const gradebook = createGradebook(second, marking);
  expect(listPoints(gradebook)).toEqual([['ADA', 0.5, 0, 0, null, 0, 0]]);
  expect(gradebook.rows[0].marks[3].supersededManual).toMatchObject({ points: 2, comment: 'Good' });
  expect(changeManualMark(marking, marks[0].key, { points: undefined }).manualMarks).toHaveLength(1);
});

test('IDs and answers stay text in the CSV, the feedback pages and their file names', async () => {
  const { files, workspace, handIn, markFiles, runQuery } = await createHomework();
  const answers = { slope: '<img src=x>', convex: '<b>', why: '</dd><script>alert(1)</script>\n# Heading' };
  const studentIds = ['=HYPERLINK("x")', '../a', '..\\a', 'CON', '<script>'];
  const gradebook = createGradebook(
    await markFiles(Object.fromEntries(studentIds.map((id, index) => [index, handIn(id, { answers })]))),
  );
  expect(formatGradebookCsv(gradebook)).toContain(`\n"'=HYPERLINK(""x"")",`);

  const target = files.add('feedback.zip');
  await runQuery('saveFeedbackPages', { gradebook, lesson: workspace.lesson, target });
  const pages = unzipSync(files.contents.get(target.id));
  expect(Object.keys(pages).sort()).toEqual([
    '=HYPERLINK( x ).html',
    '_CON.html',
    'a.2.html',
    'a.html',
    'script.html',
  ]);
  for (const bytes of Object.values(pages)) {
    const page = Buffer.from(bytes).toString();
    expect(page).not.toMatch(/<script|<img|<b>/);
    expect(page).toContain('&#60;/script&#62;<br /># Heading');
  }
});
