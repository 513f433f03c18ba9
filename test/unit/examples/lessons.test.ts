import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { selectLessonStep } from '#shared/documents/lesson/changes';
import { isConditionMet, getQuantityValues } from '#shared/documents/lesson/goal';
import { renderMarkdown } from '#shared/documents/markdown/render-markdown';
import { appendEdit, applyModelChange, applyRunChange } from '#shared/documents/workspace/changes';
import { changeComparison, listComparedModels, pinModel } from '#shared/documents/workspace/pinned-models';
import * as queries from '#shared/engine/queries';
import { exampleCatalogue, lessonCatalogue } from '../../../examples/workbooks/catalogue';
import { createExampleWorkspace } from '../../../examples/workbooks/workbook-source';
import { openContents } from '../../support/engine/memory-files';

/** Through a real workbook, as a student would get it. */
async function openExample({ title, load }) {
  const source = await load();
  const contents = source.files.map((name) => [name, readFileSync(`examples/${name}`)]);
  const { files, session, data } = openContents(Object.fromEntries(contents));
  const runQuery = (name, request) => queries[name](session, request, noopContext);
  const target = files.add('lesson.slopewise');
  await runQuery('saveWorkbook', {
    workspace: createExampleWorkspace(
      source,
      title,
      data.sources.map(({ file }) => file),
    ),
    target,
  });
  const workspace = await runQuery('loadWorkbook', {
    file: { ...target, size: files.contents.get(target.id).length },
  });
  const readGoalValues = async (current) =>
    getQuantityValues(current, await runQuery('getGoalResults', { ...current, step: current.plots.step }));
  return { workspace, runQuery, readGoalValues };
}

const changeRun = (change) => (current) => applyRunChange(current, change);
const changeModel = (change) => (current) => applyModelChange(current, change);
const applyEdit = (change) => (current) => appendEdit(current, change);
const changePlots = (change) => (current) => ({ ...current, plots: { ...current.plots, ...change } });
const selectPredictors = (...columns) => changeModel({ predictors: columns.map((column) => ({ column })) });
const pinAndSetRate = (learningRate) => (current) =>
  applyRunChange(
    { ...current, pinned: [...current.pinned, { slot: current.pinned.length + 1, run: current.run }] },
    { learningRate },
  );

/** What each step asks the student to do; null where it asks nothing. */
const actions = {
  '15-homework': [null, null, null, changeRun({ scale: true, learningRate: 1 })],
  '1-line-by-hand': [
    null,
    changeRun({ start: [0.5, 0.8] }),
    changeRun({ start: [0.35, 0.85] }),
    applyEdit({ kind: 'set', record: 2, cells: [{ column: 'y', value: 3.6 }] }),
    null,
  ],
  '2-gradient-descent': [
    changeRun({ iterations: 1 }),
    changeRun({ iterations: 1500 }),
    changePlots({ step: 20 }),
    changeRun({ iterations: 10_000 }),
    changePlots({ landscape: 'surface' }),
    null,
  ],
  '3-learning-rate': [
    changeRun({ learningRate: 0.03 }),
    changeRun({ learningRate: 0.08 }),
    changeRun({ learningRate: 0.0714 }),
    (current) => pinAndSetRate(0.06)(pinAndSetRate(0.02)(current)),
    null,
  ],
  '4-scaling': [
    changeRun({ learningRate: 4e-5 }),
    changeRun({ iterations: 100_000 }),
    changeRun({ scale: true }),
    changeRun({ learningRate: 1 }),
    null,
  ],
  '5-four-solvers': [
    changeRun({ solver: 'normal' }),
    changeRun({ solver: 'newton' }),
    changeRun({ solver: 'bfgs' }),
    changeRun({ scale: true }),
    null,
  ],
  '6-logistic': [
    changeRun({ iterations: 50 }),
    selectPredictors('beak_depth', 'body_mass'),
    changePlots({ step: 10 }),
    (current) => ({ ...current, statistics: { threshold: 0.9 } }),
    null,
  ],
  '7-overfitting': [
    changeModel({ degree: 3 }),
    changeModel({ degree: 10 }),
    changeModel({ degree: 3 }),
    changeModel({ ridge: 0.3 }),
    null,
  ],
  '8-when-a-fit-lies': [
    null,
    applyEdit({ kind: 'exclude', record: 21, excluded: true }),
    selectPredictors('hours', 'minutes'),
    changeModel({ firth: true }),
    null,
  ],
  '9-interactions': [
    selectPredictors('species', 'flipper_length'),
    changeModel({ terms: [['species'], ['flipper_length'], ['species', 'flipper_length']] }),
    (current) =>
      applyEdit({ kind: 'filter', expression: 'species == "Gentoo"' })(
        selectPredictors('flipper_length')(current),
      ),
    applyEdit({ kind: 'compute', column: 'extra', expression: 'flipper_length - 200' }),
    null,
  ],
  '12-several-classes': [
    changeRun({ iterations: 200 }),
    selectPredictors('beak_length', 'flipper_length'),
    changeModel({ family: 'one-vs-all' }),
    selectPredictors('beak_length', 'beak_depth', 'body_mass'),
    null,
  ],
  '10-comparing-models': [
    pinModel,
    selectPredictors('sex', 'flipper_length'),
    selectPredictors('species', 'island', 'sex', 'flipper_length'),
    (current) =>
      changeModel({ predictors: current.model.predictors.toSpliced(1, 1) })(
        changeComparison(current, {
          selection: { method: 'backward', criterion: 'aic', model: current.model },
        }),
      ),
    null,
  ],
  '11-counts': [
    changeModel({ family: 'poisson' }),
    changeModel({
      offset: 'log(person_years)',
      terms: [['smoker']],
      predictors: [{ column: 'smoker' }, { column: 'person_years' }],
    }),
    selectPredictors('age', 'smoker', 'person_years'),
    changeModel({ estimatesDispersion: true }),
    null,
  ],
  '14-local-minima': [
    changeRun({ iterations: 5000 }),
    changeRun({ solver: 'levenberg-marquardt' }),
    changeRun({ start: [1, 3] }),
    (current) => ({ ...current, pinned: [1, 2].map((slot) => ({ slot, run: current.run })) }),
    null,
  ],
  '13-lasso': [
    changeModel({ ridge: 300 }),
    changeModel({ lasso: 20_000 }),
    changeRun({ solver: 'coordinate' }),
    changeModel({ lasso: 440 }),
    null,
  ],
};

/** The state of the one-based step `stepNumber`, before and after the student has acted. */
async function visitStep(lessonNumber, stepNumber) {
  const entry = lessonCatalogue[lessonNumber - 1];
  const { workspace, runQuery, readGoalValues } = await openExample(entry);
  const before = selectLessonStep(workspace, stepNumber - 1);
  const step = workspace.lesson.steps[stepNumber - 1];
  return { runQuery, readGoalValues, step, before, after: actions[entry.id][stepNumber - 1]?.(before) };
}

test.each(exampleCatalogue)('the example $id opens on a converged fit', async (entry) => {
  const { workspace, readGoalValues } = await openExample(entry);
  expect(await readGoalValues(workspace)).toMatchObject({ bestFit: 'converged', outcome: 'converged' });
});

describe.each(lessonCatalogue.map((entry, index) => [index + 1, entry]))('lesson %d', (number, entry) => {
  test('has an action for each step', async () => {
    expect((await entry.load()).steps).toHaveLength(actions[entry.id].length);
  });

  test.each(actions[entry.id].map((_, index) => index + 1))(
    'step %d starts unmet and can be met',
    async (stepNumber) => {
      const { step, before, after, readGoalValues } = await visitStep(number, stepNumber);
      const listUnmet = (goalValues) =>
        step.goal.filter((condition) => !isConditionMet(condition, goalValues[condition.quantity]));
      const initiallyUnmet = listUnmet(await readGoalValues(before));
      expect(initiallyUnmet.length > 0).toBe(after !== undefined);
      if (after) expect(listUnmet(await readGoalValues(after))).toEqual([]);
      expect(renderMarkdown(`${step.text}\n\n${step.explanation}`)).not.toMatch(/maths-error|\$|\*/);
    },
  );
});

test.each([
  [0.1, 0, false],
  [0.1, 10, false],
  [0.1, undefined, false],
  [1, 0, false],
  [1, undefined, true],
])(
  'converging in ten steps: α = %d at step %s of the timeline is %s',
  async (learningRate, index, expected) => {
    const { step, before, readGoalValues } = await visitStep(4, 4);
    const goalValues = await readGoalValues(
      changePlots({ step: index })(applyRunChange(before, { learningRate })),
    );
    expect(step.goal.every((condition) => isConditionMet(condition, goalValues[condition.quantity]))).toBe(
      expected,
    );
  },
);

describe('the numbers in the lessons match the engine’s results', () => {
  const formatDecimal = (value, decimals) =>
    value
      .toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })
      .replace('-', '−');
  const cost = ({ cost }) => [cost];
  const theta = ({ theta }) => theta;
  const getHoursError = ({ terms }) => [terms[1].standardError];

  test.each([
    [1, 1, 'before', 'getRunSummary', cost, 4],
    [1, 3, 'before', 'getFitSummary', cost, 3],
    [2, 1, 'before', 'getRunSummary', cost, 4],
    [2, 1, 'after', 'getRunSummary', cost, 4],
    [2, 2, 'after', 'getRunSummary', theta, 4],
    [2, 2, 'after', 'getFitSummary', theta, 4],
    [2, 4, 'after', 'getRunSummary', theta, 4],
    [
      2,
      5,
      'before',
      'getRunSummary',
      ({ curvature }) => [Number((curvature.largest / curvature.smallest).toPrecision(2))],
      0,
    ],
    [3, 1, 'before', 'getRunSummary', cost, 4],
    [3, 1, 'before', 'getFitSummary', cost, 6],
    [3, 3, 'before', 'getRunSummary', ({ curvature }) => [2 / curvature.largest], 5],
    [4, 1, 'before', 'getRunSummary', ({ curvature }) => [2 / curvature.largest], 7],
    [4, 2, 'before', 'getFitSummary', ({ theta }) => [theta[0]], 0],
    [4, 2, 'before', 'getRunSummary', ({ theta }) => [theta[0]], 2],
    [4, 2, 'after', 'getRunSummary', ({ theta }) => [theta[0]], 0],
    [6, 1, 'after', 'getFitSummary', ({ theta }) => [-theta[0] / theta[1]], 1],
    [6, 1, 'after', 'getRunSummary', cost, 3],
    [6, 5, 'before', 'getInference', ({ terms }) => [terms[1].ratio], 1],
    [7, 1, 'before', 'getInference', ({ statistics }) => [statistics.rSquared], 2],
    [7, 1, 'after', 'getInference', ({ statistics }) => [statistics.rSquared], 2],
    [7, 3, 'before', 'getValidation', ({ scores }) => [scores[0].training], 4],
    [7, 3, 'before', 'getValidation', ({ scores }) => [scores[0].heldOut], 0],
    [8, 1, 'before', 'getFitSummary', ({ theta }) => [-theta[1]], 2],
    [8, 2, 'after', 'getFitSummary', ({ theta }) => [theta[1]], 1],
    [8, 2, 'after', 'getInference', ({ statistics }) => [statistics.rSquared], 2],
    [8, 3, 'before', 'getInference', getHoursError, 2],
    [8, 3, 'after', 'getInference', (answer) => [-answer.terms[1].estimate, ...getHoursError(answer)], 0],
    [9, 1, 'before', 'getFitSummary', ({ theta }) => [theta[1]], 1],
    [9, 1, 'after', 'getFitSummary', ({ theta }) => [theta[3]], 1],
    [9, 2, 'after', 'getFitSummary', ({ theta }) => [theta[3], theta[5]], 1],
    [9, 3, 'after', 'getFitSummary', ({ theta }) => [theta[1]], 1],
    [9, 4, 'before', 'getFitSummary', ({ theta }) => [theta[2]], 0],
    [9, 5, 'before', 'getFitSummary', ({ theta }) => [theta[2]], 0],
    [9, 5, 'before', 'getInference', ({ terms }) => [terms[5].pValue], 3],
    [9, 5, 'before', 'getInference', ({ terms }) => [terms[4].pValue], 2],
  ])('lesson %d, step %d, %s, from %s', async (lesson, stepNumber, when, query, getValues, decimals) => {
    const visited = await visitStep(lesson, stepNumber);
    const values = getValues(await visited.runQuery(query, visited[when]));
    const numbersInText = `${visited.step.text} ${visited.step.explanation}`.match(/−?\d(,?\d)*(\.\d+)?/g);
    for (const value of values) expect(numbersInText).toContain(formatDecimal(value, decimals));
  });

  test.each([
    [4, 3, 'after', 1, 99],
    [5, 1, 'before', 1001, 2000],
    [5, 2, 'after', 1, 1],
    [5, 3, 'after', 7, 13],
    [5, 4, 'after', 1, 99],
  ])('lesson %d, step %d, %s, takes from %d to %d steps', async (lesson, stepNumber, when, min, max) => {
    const visited = await visitStep(lesson, stepNumber);
    const { steps } = await visited.readGoalValues(visited[when]);
    expect(steps).toBeGreaterThanOrEqual(min);
    expect(steps).toBeLessThanOrEqual(max);
  });

  test.each([
    [3, 'degree', { degree: 3 }],
    [5, 'ridge', { ridge: 0.3 }],
  ])('lesson 7, step %d, validation chooses the %s', async (stepNumber, over, change) => {
    const { runQuery, before } = await visitStep(7, stepNumber);
    expect((await runQuery('getValidationCurve', { ...before, over })).best.change).toMatchObject(change);
  });
});

test('the figures of the lesson on counts are true', async () => {
  const lessonNumber = 1 + lessonCatalogue.findIndex(({ id }) => id === '11-counts');
  const formatFigures = ({ terms, statistics }, stepNumber) => {
    const [smoker, interaction] = terms.filter(({ name }) => name.includes('smoker'));
    if (!interaction)
      return [smoker.ratio, ...(stepNumber > 2 ? smoker.ratioInterval : [])].map((value) => value.toFixed(2));
    const ratios = [40, 80].map((age) => Math.exp(smoker.estimate + age * interaction.estimate).toFixed(1));
    return [statistics.deviance.toFixed(2), ...ratios];
  };
  for (const stepNumber of [1, 2, 3, 4, 5]) {
    const { runQuery, step, before, after = before } = await visitStep(lessonNumber, stepNumber);
    const request = { data: after.data, model: after.model };
    // Step 4 does not repeat the estimate, which is unchanged.
    const figures = formatFigures(await runQuery('getInference', request), stepNumber).slice(
      Number(stepNumber === 4),
    );
    expect(`${step.text} ${step.explanation}`.match(/\d+\.\d+/g)).toEqual(figures);
    const { notices } = await runQuery('getFitSummary', request);
    expect(notices.some(({ code }) => code === 'overdispersed')).toBe(stepNumber < 4);
  }
});

test('the example assignment can be answered, and its goal met, on each student’s data', async () => {
  const entry = lessonCatalogue.find(({ id }) => id === '15-homework');
  const { workspace, runQuery, readGoalValues } = await openExample(entry);
  const handOut = await runQuery('previewHandOut', { workspace });
  for (const studentId of ['ada', 'bob', 's1001']) {
    const assigned = await runQuery('assignStudentData', { workspace: handOut, studentId });
    const steps = assigned.lesson.steps.map((step, index) => ({
      ...step,
      questions: workspace.lesson.steps[index].questions,
    }));
    expect(await runQuery('listQuestionProblems', { workspace: { ...assigned, lesson: { steps } } })).toEqual(
      [],
    );
    const before = selectLessonStep(assigned, 3);
    expect(await readGoalValues(before)).toMatchObject({ outcome: 'iteration-limit' });
    expect(await readGoalValues(actions[entry.id][3](before))).toMatchObject({ outcome: 'converged' });
  }
});

test('the figures of the lesson on the lasso are true', async () => {
  const lessonNumber = 1 + lessonCatalogue.findIndex(({ id }) => id === '13-lasso');
  const { runQuery, before } = await visitStep(lessonNumber, 4);
  const { data, model } = before;
  expect(await runQuery('getLassoValidation', { data, model })).toMatchObject({
    minimum: 440,
    oneError: 6900,
  });
  for (const [lasso, termCount, error] of [
    [undefined, 39, 333],
    [440, 10, 294],
    [6900, 5, 298],
  ]) {
    const request = { data, model: { ...model, lasso } };
    expect((await runQuery('getFitSummary', request)).theta.slice(1).filter(Boolean)).toHaveLength(termCount);
    expect((await runQuery('getValidation', request)).scores[1].heldOut).toBeCloseTo(error, 0);
  }
});

test('the figures of the lesson on local minima are true', async () => {
  const lessonNumber = 1 + lessonCatalogue.findIndex(({ id }) => id === '14-local-minima');
  const { runQuery, before } = await visitStep(lessonNumber, 5);
  const summariseRun = async (workspace) => {
    const { cost, theta } = await runQuery('getRunSummary', workspace);
    const { steps, outcome } = await runQuery('getGoalResults', workspace);
    expect(outcome).toBe('converged');
    return { steps, figures: [cost, ...theta].map((value) => value.toFixed(2)) };
  };
  const [best, fast, slow] = await Array.fromAsync([before, ...before.pinned], ({ run }) =>
    summariseRun({ ...before, run }),
  );
  expect([best.figures, fast.figures, slow.figures[0]]).toEqual([
    ['0.03', '2.01', '2.99'],
    ['1.01', '0.28', '4.26'],
    '0.98',
  ]);
  const descent = await summariseRun({ ...before, run: (await visitStep(lessonNumber, 1)).after.run });
  expect(descent.figures).toEqual(fast.figures);
  expect(fast.steps).toBeLessThan(descent.steps);
});

test('the figures of the lesson on comparing models are true', async () => {
  const lessonNumber = 1 + lessonCatalogue.findIndex(({ id }) => id === '10-comparing-models');
  for (const [stepNumber, aics] of [
    [2, [4928, 4862]],
    [3, [4741, 4744]],
  ]) {
    const { runQuery, after } = await visitStep(lessonNumber, stepNumber);
    const request = { data: after.data, models: listComparedModels(after) };
    const { models, tests, rowCount } = await runQuery('getComparison', request);
    expect([rowCount, ...models.map(({ inference }) => Math.round(inference.statistics.aic))]).toEqual([
      333,
      ...aics,
    ]);
    const { scores } = await runQuery('getComparedValidation', request);
    if (stepNumber === 2) expect(scores.map(({ measure }) => Math.round(measure.value))).toEqual([393, 358]);
    else expect(tests[0].pValue).toBeCloseTo(0.7, 2);
  }
  const { runQuery, after } = await visitStep(lessonNumber, 4);
  const { steps } = await runQuery('getSelection', { data: after.data, ...after.comparison.selection });
  expect(steps.map(({ change }) => change)).toEqual([undefined, 'island']);
});
