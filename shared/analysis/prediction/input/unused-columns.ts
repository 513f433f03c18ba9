import type { Source } from '../../../table/data-spec';
import type { Column, Table } from '../../../table/table';
import { matchColumns } from './match-columns';
import type { PortableModel } from '../portable-model';

/** IDs beyond the safe integer range occur in many rows of a column, so a prefix is enough to detect them. */
const ROWS_TO_CHECK = 10_000;

const isLossyAsNumber = ({ problem, levels, values }: Column): boolean =>
  problem !== undefined ||
  (!levels && values.subarray(0, ROWS_TO_CHECK).some((value) => Math.abs(value) > Number.MAX_SAFE_INTEGER));

/**
 * A column that the model does not use is only copied to the output. If parsing one as numbers would lose an invalid
 * value or the last digits of an ID, returns `sources` with that column typed as a label; else null.
 */
export function preserveUnusedColumns(
  model: PortableModel,
  table: Table,
  sources: Source[],
): Source[] | null {
  const match = matchColumns(model, table);
  const labels = table.columns
    .filter((column, index) => !match.columns.includes(match.table.columns[index]) && isLossyAsNumber(column))
    .map(({ name }) => ({ column: name, type: 'label' as const }));
  if (labels.length === 0) return null;
  return sources.map(({ file, options }) => ({
    file,
    options: { ...options, columnTypes: [...labels, ...(options.columnTypes ?? [])] },
  }));
}
