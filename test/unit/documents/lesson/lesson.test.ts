import { describe, expect, test } from 'vitest';
import {
  selectLessonStep,
  captureLessonStep,
  deleteLessonStep,
  updateLessonStep,
  moveLessonStep,
} from '#shared/documents/lesson/changes';
import { createSatisfiedCondition, describeCondition, isConditionMet } from '#shared/documents/lesson/goal';
import { hasUnsavedWork, isSetupEqualToStep } from '#shared/documents/workspace/unsaved-work';
import {
  createWorkspace,
  appendEdit,
  applyModelChange,
  applyRunChange,
} from '#shared/documents/workspace/changes';
import { createModel } from '../../../../examples/workbooks/workbook-source';
import { openContents } from '../../../support/engine/memory-files';

const opened = createWorkspace(openContents({ 'a.csv': '' }).data, createModel('y', ['x']));
const captureTitledStep = (workspace, title) => updateLessonStep(captureLessonStep(workspace), { title });
const second = appendEdit(applyRunChange(captureTitledStep(opened, 'A'), { learningRate: 0.5 }), {
  kind: 'delete',
  record: 2,
});
const lesson = captureTitledStep(applyModelChange(captureTitledStep(second, 'B'), { degree: 3 }), 'C');
const getTitles = (workspace) => workspace.lesson.steps.map((step) => step.title).join('');

describe('a lesson', () => {
  test('restores the captured setup of each step', () => {
    expect({ ...selectLessonStep(lesson, 0), lesson: undefined }).toEqual(opened);
    expect({ ...selectLessonStep(lesson, 1), lesson: undefined }).toEqual({ ...second, lesson: undefined });
  });

  test('inserts a new step after the current one', () => {
    expect(getTitles(captureTitledStep(selectLessonStep(lesson, 0), 'N'))).toBe('ANBC');
  });

  test('keeps a moved step current', () => {
    const moved = moveLessonStep(lesson, 1);
    expect([getTitles(moved), moved.lesson.position]).toEqual(['ACB', 1]);
  });

  test('is removed when its last step is deleted', () => {
    expect(getTitles(deleteLessonStep(selectLessonStep(lesson, 1)))).toBe('AC');
    expect(deleteLessonStep(deleteLessonStep(deleteLessonStep(lesson))).lesson).toBeUndefined();
  });
});

describe('a condition', () => {
  test.each([
    ['below', [true, false, false]],
    ['at-most', [true, true, false]],
    ['is', [false, true, false]],
    ['at-least', [false, true, true]],
    ['above', [false, false, true]],
  ])('"%s" compares numbers, and is never met by null', (relation, expected) => {
    const met = [1, 2, 3, null].map((currentValue) =>
      isConditionMet({ quantity: 'cost', relation, value: 2 }, currentValue),
    );
    expect(met).toEqual([...expected, false]);
  });

  test.each([
    ['cost', 'below', 0.01, 'Cost below 0.01'],
    ['cost', 'below', 0.00043115, 'Cost below 0.00043115'],
    ['steps', 'at-most', 1500, 'Steps taken at most 1,500'],
    ['solver', 'is', 'newton', 'The solver: Newton’s method'],
    ['family', 'is', 'poisson', 'The model: Poisson'],
    ['solver', 'is', 'constructor', 'The solver: constructor'],
  ])('on %s has a description', (quantity, relation, value, description) => {
    expect(describeCondition({ quantity, relation, value })).toBe(description);
  });
});

describe('unsaved work', () => {
  test('is not a change of view state', () => {
    const viewState = {
      view: 'data',
      plots: { step: 3, decibels: true },
      statistics: { section: 'validation' },
    };
    expect(hasUnsavedWork({ ...opened, ...viewState }, opened)).toBe(false);
  });

  test('is not a reverted change', () => {
    expect(
      hasUnsavedWork(applyModelChange(applyModelChange(opened, { degree: 2 }), { degree: 1 }), opened),
    ).toBe(false);
  });

  test('is not lesson navigation', () => {
    expect(hasUnsavedWork(selectLessonStep(lesson, 0), lesson)).toBe(false);
  });

  test.each([
    ['an edit', appendEdit(lesson, { kind: 'delete', record: 3 })],
    ['another model', applyModelChange(lesson, { ridge: 1 })],
    ['another run', applyRunChange(lesson, { iterations: 5 })],
    ['a pinned run', { ...lesson, pinned: [{ slot: 1, run: lesson.run }] }],
    ['a threshold', { ...lesson, statistics: { threshold: 0.4 } }],
    ['a note', { ...lesson, notes: 'a' }],
    ['a change to a step', updateLessonStep(lesson, { text: 'a' })],
    ['a deleted step', deleteLessonStep(lesson)],
  ])('is %s', (_, changed) => expect(hasUnsavedWork(changed, lesson)).toBe(true));
});

test.each([
  ['cost', 0.48903, 'Cost below 0.494'],
  ['bestCost', 0, 'Cost of the best fit below 0.001'],
  ['rSquared', 0.9587, 'R² at least 0.949'],
  ['predictors', 1, 'Predictors: 1'],
  ['solver', 'newton', 'The solver: Newton’s method'],
])('a new condition on %s is met by the current value', (quantity, currentValue, description) => {
  const condition = createSatisfiedCondition(quantity, currentValue);
  expect([describeCondition(condition), isConditionMet(condition, currentValue)]).toEqual([
    description,
    true,
  ]);
});

test('a workspace that differs from the captured step is detected', () => {
  const workspaces = [
    lesson,
    selectLessonStep(lesson, 0),
    applyModelChange(lesson, { degree: 2 }),
    { ...lesson, view: 'data' },
  ];
  expect(workspaces.map(isSetupEqualToStep)).toEqual([true, true, false, false]);
  // A built-in lesson states no import options, which keeps those of the source.
  const steps = lesson.lesson.steps.map((step) => ({ ...step, setup: { ...step.setup, importOptions: [] } }));
  expect(isSetupEqualToStep({ ...lesson, lesson: { ...lesson.lesson, steps } })).toBe(true);
});
