import { listReferences } from '../../table/computed/definitions';
import type { Column } from '../../table/table';
import { appendEdit, applyModelChange } from './changes';
import { listModelColumns } from '../../model/model-columns';
import type { Workspace } from './workspace';
import { getModelName } from './pinned-models';

interface TableOutline {
  columns: Pick<Column, 'name' | 'definition'>[];
  filter?: { expression: string };
  testCondition?: string;
}

/** What would stop working without the column `name`. A predictor is not listed, since it can leave the model. */
export function listColumnUsers(
  name: string,
  { columns, filter, testCondition = '' }: TableOutline,
  { model, comparison }: Workspace,
): string[] {
  const isRead = (definition?: { expression: string }): boolean =>
    listReferences(definition?.expression ?? '').includes(name);
  return [
    ...columns.filter(({ definition }) => isRead(definition)).map((column) => `the column ${column.name}`),
    ...(isRead(filter) ? ['the filter'] : []),
    ...(isRead({ expression: testCondition }) ? ['the test set'] : []),
    ...(comparison?.pinned ?? []).flatMap((pin) =>
      listModelColumns(pin.model).includes(name) ? getModelName(pin.slot) : [],
    ),
    ...(listModelColumns({ ...model, predictors: [] }).includes(name) ? ['the model'] : []),
  ];
}

/** Removes a computed column from the table, and its terms from the model. */
export function removeComputedColumn(workspace: Workspace, column: string): Workspace {
  const predictors = workspace.model.predictors.filter((predictor) => predictor.column !== column);
  const isPredictor = predictors.length < workspace.model.predictors.length;
  return appendEdit(isPredictor ? applyModelChange(workspace, { predictors }) : workspace, {
    kind: 'remove-column',
    column,
  });
}
