import { describe, expect, test } from 'vitest';
import { decodeEmbeddedWorkbook, formatSlotStart } from '#shared/documents/hand-out/workbook-slot';
import { describeTasks } from '#shared/documents/lesson/assignment';
import {
  applySetup,
  captureLessonStep,
  replaceSetups,
  setLessonMode,
  setStepQuestions,
  setStudentDataMethod,
  updateLessonStep,
} from '#shared/documents/lesson/changes';
import { appendEdit, createWorkspace } from '#shared/documents/workspace/changes';
import { hasUnsavedWork } from '#shared/documents/workspace/unsaved-work';
import { createModel } from '../../../../examples/workbooks/workbook-source';
import { openContents } from '../../../support/engine/memory-files';
import { createTestEngine } from '../../../support/engine/test-engine';

const rows = Array.from({ length: 30 }, (_, i) => [
  1 + (i % 7),
  (i * 5) % 11,
  ['low', 'high'][i % 2],
  'pqr'[(i * i + (i >> 2)) % 3],
  (i * 7) % 13,
]);
const { session, data, runQuery } = await createTestEngine(
  openContents({ 'a.csv': `age,age (max),dose,grade,y\n${rows.join('\n')}` }),
);

const askNumber = (quantity, id = 'number') => ({
  id,
  kind: 'number',
  prompt: 'How much?',
  points: 2,
  key: { quantity, tolerance: { kind: 'absolute', value: 0.0123 }, explanation: 'SECRET reason' },
});
const createLesson = (model, questions) =>
  setStepQuestions(captureLessonStep(createWorkspace(data, model)), questions);

describe('the hand-out', () => {
  const practice = updateLessonStep(
    createLesson(createModel('y', ['age']), [
      askNumber({ name: 'standardError', parameter: 'age' }),
      {
        id: 'choice',
        kind: 'choice',
        prompt: 'Which?',
        points: 1,
        choices: ['A', 'B'],
        key: { choiceIndex: 1, explanation: 'SECRET' },
      },
      { id: 'text', kind: 'text', prompt: 'Why?', points: 0.5, key: { explanation: 'SECRET model answer' } },
    ]),
    { goal: [{ quantity: 'degree', relation: 'is', value: 2 }], explanation: 'SECRET of the goal' },
  );
  const assignment = setLessonMode(practice, 'assignment');
  const keyPattern = /SECRET|standardError|0\.0123|choiceIndex|"key"/;

  async function exportText(workspace, edition) {
    const target = session.files.add('hand-out');
    await runQuery('exportForStudents', { workspace, extraColumns: [], target, edition });
    return String(session.files.contents.get(target.id));
  }

  test('of an assignment holds the questions and no key, as a workbook and as a page', async () => {
    const page = await exportText(
      assignment,
      session.files.add('app.html', `${formatSlotStart('AAAA')}></script>`),
    );
    const embedded = String(Buffer.concat(decodeEmbeddedWorkbook(/">([^<]*)<\/script>/.exec(page)[1])));
    for (const text of [await exportText(assignment), embedded]) {
      expect(text).toMatch(/How much\?.*Which\?.*Why\?/);
      expect(text).not.toMatch(keyPattern);
    }
  });

  test('of an assignment has the same bytes whatever the key is', async () => {
    const [, choice, text] = assignment.lesson.steps[0].questions;
    const questions = [
      askNumber({ name: 'aic' }),
      { ...choice, key: { choiceIndex: 0, explanation: '' } },
      text,
    ];
    expect(await exportText(setStepQuestions(assignment, questions))).toBe(await exportText(assignment));
  });

  test('of a practice lesson keeps the key', async () => {
    const { lesson } = await runQuery('previewHandOut', { workspace: practice });
    expect(JSON.stringify(lesson.steps[0].questions)).toBe(
      JSON.stringify(practice.lesson.steps[0].questions),
    );
  });

  test('is not needed to keep the key out of a report', async () => {
    const report = await runQuery('generateReport', assignment);
    expect(report).toContain('age');
    expect(report).not.toMatch(keyPattern);
  });

  test('is announced with its tasks, and with each question that cannot be answered', async () => {
    expect(describeTasks(assignment.lesson)).toBe('3 questions and 1 goal, for 4.5 points.');
    expect(await runQuery('listQuestionProblems', { workspace: assignment })).toEqual([]);
    const workspace = setStepQuestions(assignment, [askNumber({ name: 'estimate', parameter: 'dose=low' })]);
    expect(await runQuery('listQuestionProblems', { workspace })).toMatchObject([
      { message: 'Question 1, in step 1, cannot be answered. This step’s model has no term dose=low.' },
    ]);
  });
});

test('a change of mode or of the students’ data is unsaved work, and gives the lesson an ID that stays', () => {
  const saved = captureLessonStep(createWorkspace(data, createModel('y', ['age'])));
  for (const changed of [setLessonMode(saved, 'assignment'), setStudentDataMethod(saved, 'resample')]) {
    expect(hasUnsavedWork(changed, saved)).toBe(true);
    expect(changed.lesson.id).toMatch(/^[\w-]{12}$/);
    expect(setStepQuestions(changed, []).lesson.id).toBe(changed.lesson.id);
  }
});

const columns = ['age', 'age (max)', 'dose'];
const rename = (column, name) => ({ kind: 'rename', column, name });
const relabel = (column, labels) => ({
  kind: 'levels',
  column,
  levels: Object.entries(labels).map(([value, label]) => ({ label, values: [value] })),
});

test.each([
  [
    'products',
    createModel('y', columns, {
      terms: [['age'], ['`age (max)`'], ['dose'], ['age', 'dose'], ['log(age)'], ['age', '`age (max)`']],
    }),
  ],
  ['powers', createModel('y', columns, { degree: 2 })],
  [
    'splines',
    createModel('y', columns, { terms: [['ns(age, df = 2)'], ['poly(`age (max)`, 2)'], ['dose']] }),
  ],
  ['classes', createModel('grade', columns, { family: 'multinomial' })],
  ['thresholds', createModel('grade', columns, { family: 'ordinal' })],
  [
    'an equation',
    createModel('y', ['age'], { intercept: false, equation: { text: 'y = a + b * age', parameters: [] } }),
  ],
])('questions about %s keep their answers when columns and levels are renamed', async (_, model) => {
  const { parameters, classes, inputs } = await runQuery('getQuantityOptions', { model, values: [] });
  const quantities = [
    ...parameters.map((parameter) => ({
      name: 'estimate',
      parameter: parameter.name,
      class: parameter.class,
    })),
    {
      name: 'prediction',
      class: classes[1],
      values: inputs.map(({ variable, value }) => ({ column: variable.column, value })),
    },
  ];
  let workspace = createLesson(
    model,
    quantities.map((quantity, index) => askNumber(quantity, String(index))),
  );
  function computeAnswers() {
    const [{ setup, questions }] = workspace.lesson.steps;
    return Array.fromAsync(questions, ({ key }) =>
      runQuery('getExpectedAnswer', { ...applySetup(workspace, setup), quantity: key.quantity }),
    );
  }
  const answers = await computeAnswers();
  for (const edit of [
    rename('age', 'years old'),
    rename('age (max)', 'limit'),
    relabel('dose', { high: 'large', low: 'small' }),
    rename('dose', 'age'),
    relabel('grade', { p: 'pass', q: 'merit', r: 'r' }),
    rename('years old', 'years'),
  ]) {
    workspace = appendEdit(workspace, edit);
    workspace = replaceSetups(workspace, await runQuery('correctLesson', { workspace }));
    expect(await computeAnswers(), JSON.stringify(edit)).toEqual(
      answers.map((value) => expect.closeTo(value, 8)),
    );
  }
});
