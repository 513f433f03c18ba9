import { noopContext } from '#shared/base/task-context';
import { captureSetup, selectLessonStep } from '#shared/documents/lesson/changes';
import { encodeSubmission } from '#shared/documents/submission/writer';
import * as queries from '#shared/engine/queries';
import { createHandOut } from '#shared/engine/results/hand-out';
import {
  createExampleWorkspace,
  createGoal,
  createModel,
  createSetup,
  createStep,
} from '../../examples/workbooks/workbook-source';
import { openContents } from './engine/memory-files';

const askNumber = (id, points, quantity) => ({
  id,
  kind: 'number',
  prompt: `What is the ${id}?`,
  points,
  key: { quantity, tolerance: { kind: 'absolute', value: 0.005 }, explanation: '' },
});

/**
 * For x = 1 2 3 4 and y = 1.1 2.2 2.7 3.8, the slope is 0.86, the least cost 0.009 and R² 0.981. One step at α = 0.1
 * gives θ₁ = 0.72, or 2.88 without 1/m. With z or the secret as a second predictor, the fit is exact.
 */
const CSV = 'x,z,secret,y\n1,-1,0.1,1.1\n2,3,0.2,2.2\n3,-3,-0.3,2.7\n4,1,-0.2,3.8\n';

function createSteps(family, iterations) {
  const setup = createSetup({
    model: createModel('y', ['x'], { family }),
    run: { solver: 'gradient', scale: false, learningRate: 0.1, iterations: 1 },
  });
  const questions = [
    askNumber('slope', 1, { name: 'estimate', parameter: 'x' }),
    askNumber('step', 2, { name: 'theta', parameter: 'x', steps: iterations }),
    {
      id: 'convex',
      kind: 'choice',
      prompt: 'Is $J$ convex?',
      points: 1,
      choices: ['No', 'Yes'],
      key: { choiceIndex: 1, explanation: '' },
    },
    { id: 'why', kind: 'text', prompt: 'Why?', points: 2, key: { explanation: 'It is a quadratic.' } },
  ];
  return [
    createStep({ title: 'Questions', text: '', setup, questions }),
    createStep({
      title: 'Descend',
      text: '',
      setup,
      goal: createGoal(['cost', 'below', 0.01], ['steps', 'at-most', 50]),
    }),
    createStep({ title: 'Improve', text: '', setup, goal: createGoal(['rSquared', 'above', 0.99]) }),
  ];
}

export const rightAnswers = { slope: '0.86', step: '0.72', convex: '1' };

/** A teacher's workspace, its hand-out with the extra column z, and a function that hands in a student's work. */
export async function createHomework({ csv = CSV, family = 'linear', iterations = 1, ...settings } = {}) {
  const { files, session, data } = openContents({ 'homework.csv': csv });
  const source = { files: [], steps: createSteps(family, iterations) };
  const example = createExampleWorkspace(source, 'Homework 1', [data.sources[0].file]);
  const workspace = {
    ...example,
    lesson: { ...example.lesson, id: 'homework-1', mode: 'assignment', ...settings },
  };
  const handOut = await createHandOut(session, workspace, ['z'], noopContext);

  /** `goals` maps a step's index to the changes that the student makes to its workspace. */
  function handIn(studentId, { answers = {}, goals = {}, assignment = {}, ...fields } = {}) {
    const { id, title, fingerprint } = handOut.lesson;
    return encodeSubmission({
      assignment: { id, title, fingerprint, ...assignment },
      studentId,
      savedAt: '2027-01-08T10:00:00.000Z',
      answers: Object.entries(answers).map(([questionId, text]) => ({ questionId, text })),
      goals: Object.entries(goals).map(([index, changes]) => ({
        stepIndex: Number(index),
        setup: captureSetup(
          changes.reduce((state, change) => change(state), selectLessonStep(handOut, Number(index))),
        ),
      })),
      notes: '',
      ...fields,
    });
  }
  const runQuery = (name, request) => queries[name](session, request, noopContext);
  const markFiles = (contents, teacherWorkspace = workspace) =>
    runQuery('markSubmissions', {
      ...teacherWorkspace,
      files: Object.entries(contents).map(([path, content]) => ({ path, file: files.add(path, content) })),
    });
  async function saveWorkbook(saved) {
    const target = files.add('homework.slopewise');
    await runQuery('saveWorkbook', { workspace: saved, target });
    return files.contents.get(target.id);
  }
  return { files, session, workspace, handOut, handIn, runQuery, markFiles, saveWorkbook };
}
