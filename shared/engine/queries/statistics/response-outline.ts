import type { TaskContext } from '../../../base/task-context';
import { findColumn, listDistinctValues } from '../../../design/columns';
import { addRoleColumns } from '../../../design/derived-columns';
import type { DesignSpec } from '../../../design/design-spec';
import { MAX_CLASS_COUNT, type ResponseOutline } from '../../../families/suggestions';
import { aggregates, listPresentValues } from '../../../table/expressions/aggregates';
import type { DataRequest } from '../../requests';
import { getTable } from '../../results/table';
import type { Session } from '../../session';

export async function getResponseOutline(
  session: Session,
  request: DataRequest & Pick<DesignSpec, 'response' | 'expressionRoles'>,
  context: TaskContext,
): Promise<ResponseOutline> {
  const table = addRoleColumns(
    await getTable(session, request.data, context),
    request as DesignSpec & DataRequest,
  );
  const column = findColumn(table, request.response);
  const values = listPresentValues(column.values, null);
  return {
    isText: column.levels !== undefined,
    distinctCount: listDistinctValues(column, null, MAX_CLASS_COUNT + 1).length,
    isInteger: values.every(Number.isInteger),
    minimum: aggregates.get('min')!(values),
  };
}
