import { expect, test } from 'vitest';
import {
  createWorkspace,
  appendEdit,
  applyModelChange,
  applyRunChange,
} from '#shared/documents/workspace/changes';

const model = {
  family: 'linear',
  response: 'y',
  predictors: [{ column: 'x', transform: 'log' }],
  weights: 'w',
  degree: 1,
  intercept: true,
  ridge: 0,
  ridgeOnScaled: true,
  firth: false,
};
const initialWorkspace = createWorkspace({ sources: [], edits: [] }, model);

test('the initial θ is preserved by a change of λ, and reset by a change of terms', () => {
  const started = applyRunChange(initialWorkspace, { start: [1, 2] });
  expect(applyModelChange(started, { ridge: 3 }).run.start).toEqual([1, 2]);
  expect(applyModelChange(started, { degree: 2 }).run.start).toBeUndefined();
});

test('a logistic model swaps the normal equation for Newton’s method', () => {
  expect(
    applyModelChange(applyRunChange(initialWorkspace, { solver: 'normal' }), { family: 'logistic' }).run
      .solver,
  ).toBe('newton');
});

test('ridgeOnScaled follows the run’s scaling', () => {
  expect(applyRunChange(initialWorkspace, { scale: false }).model.ridgeOnScaled).toBe(false);
});

test('the model follows a renamed column', () => {
  const renames = [
    ['x', 'age'],
    ['y', 'height'],
    ['w', 'count'],
  ];
  const renamed = renames.reduce(
    (current, [column, name]) => appendEdit(current, { kind: 'rename', column, name }),
    initialWorkspace,
  );
  expect(renamed.model).toMatchObject({
    response: 'height',
    weights: 'count',
    predictors: [{ column: 'age', transform: 'log' }],
  });
});

test('a drag leaves one edit, but another cell’s edit is kept', () => {
  const createSetEdit = (column, value) => ({ kind: 'set', record: 1, cells: [{ column, value }] });
  const edited = [createSetEdit('x', 1), createSetEdit('x', 2), createSetEdit('y', 3)].reduce(
    appendEdit,
    initialWorkspace,
  );
  expect(edited.data.edits).toEqual([createSetEdit('x', 2), createSetEdit('y', 3)]);
});
