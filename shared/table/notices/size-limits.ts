import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';

/** Throws if the table exceeds `limits`. `location` names the file, and the line if there is one. */
export function checkSize(location: string, rowCount: number, columnCount: number): void {
  if (columnCount > limits.columns) {
    const message = `${location}: the table has ${formatCount(columnCount)} columns, and the limit is ${formatCount(limits.columns)} columns.`;
    throw new InputError('too-many-columns', message);
  }
  if (rowCount * columnCount > limits.cells) {
    const message = `${location}: the table is past the limit of ${limits.cells / 1e6} million cells. Open fewer rows or columns.`;
    throw new InputError('too-many-cells', message);
  }
}

export function checkUnpackedSize(fileName: string, byteCount: number): void {
  if (byteCount <= limits.unpackedBytes) return;
  const message = `${fileName} unpacks to more than the limit of ${limits.unpackedBytes / 1e9} GB.`;
  throw new InputError('unpacks-too-large', message);
}
