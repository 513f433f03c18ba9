import type { Design } from '../../model/design';
import { drawStratifiedSample } from '../../numeric/random';

/** The table rows of a design or, above `limit` rows, one from each of `limit` equal strata. */
export function sampleRows({ rows, rowCount }: Pick<Design, 'rows' | 'rowCount'>, limit: number): Int32Array {
  const sample = drawStratifiedSample(rowCount, limit);
  return rows ? sample.map((index) => rows[index]) : sample;
}
