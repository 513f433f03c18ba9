import { InputError } from '#shared/base/notice';
import { getTable } from '#shared/engine/results/table';
import { findNameError } from '#shared/table/computed/definitions';
import type { DataSpec, Edit } from '#shared/table/data-spec';
import { quoteShellArgument } from '#shared/table/notices/message-parts';
import { checkColumnProblem } from '#shared/table/table';
import { context, session } from '../engine';
import type { DefinitionFlags } from '../options/definitions';

/** `data` with the columns and the filter of `flags`, which replaces a workbook's. Throws unless each is valid. */
export async function addDefinitions(
  data: DataSpec,
  { compute = [], filter }: DefinitionFlags,
): Promise<DataSpec> {
  if (compute.length === 0 && !filter) return data;
  const conditions = filter?.filter((text) => text.trim() !== '') ?? [];
  const expression =
    conditions.length > 1 ? conditions.map((text) => `(${text})`).join(' & ') : conditions[0];
  const edits: Edit[] = [
    ...compute.map(({ name, expression }): Edit => ({ kind: 'compute', column: name, expression })),
    ...(filter ? [{ kind: 'filter', expression } as const] : []),
  ];
  const extended = { ...data, edits: [...data.edits, ...edits] };
  const table = await getTable(session, extended, context);
  const fileColumns = table.columns.filter(({ definition }) => !definition);
  for (const [index, { name, expression }] of compute.entries()) {
    const message = findNameError(name, [...fileColumns, ...compute.slice(0, index)]);
    if (message)
      throw new InputError(
        'bad-name',
        `--compute ${quoteShellArgument(`${name} = ${expression}`)}: ${message}`,
      );
    checkColumnProblem(table.columns.find((column) => column.name === name)!);
  }
  return extended;
}
