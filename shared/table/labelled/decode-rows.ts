import type { TaskContext } from '../../base/task-context';
import { ByteStream } from '../byte-stream';
import { createView } from './binary-reader';
import type { LabelledFile } from './labelled-file';

/** Where the variable holds text, `values` index `texts`. */
export interface DecodedVariable {
  values: Float64Array;
  texts?: string[];
}

/** A block stays in the processor's cache while each variable is read from it. */
const BLOCK_BYTES = 1 << 18;

/** Transposes the rows of `file` into one array a variable. Throws a RangeError if they end early. */
export async function decodeRows(
  file: LabelledFile,
  label: string,
  context: TaskContext,
): Promise<DecodedVariable[]> {
  const { variables, rowCount, rowBytes } = file;
  const columns = variables.map(() => new Float64Array(context.threads.allocate(8 * rowCount)));
  const dictionaries = variables.map(() => new Map<string, number>());
  const blockRowCount = Math.min(rowCount, Math.ceil(BLOCK_BYTES / rowBytes));
  const bytes = new Uint8Array(blockRowCount * rowBytes);
  const view = createView(bytes);
  const stream = new ByteStream(file.readChunks());
  try {
    for (let start = 0; start < rowCount; start += blockRowCount) {
      const count = Math.min(blockRowCount, rowCount - start);
      await stream.fill(bytes.subarray(0, count * rowBytes));
      variables.forEach((variable, index) => {
        const [values, codes] = [columns[index], dictionaries[index]];
        if ('readNumber' in variable)
          for (let row = 0; row < count; row++)
            values[start + row] = variable.readNumber(view, row * rowBytes);
        else
          for (let row = 0; row < count; row++) {
            const text = variable.readText(bytes, row * rowBytes).trim();
            values[start + row] =
              text === '' ? NaN : (codes.get(text) ?? codes.set(text, codes.size).size - 1);
          }
      });
      await context.checkpoint(label, start / rowCount);
    }
  } finally {
    await stream.close();
  }
  return variables.map((variable, index) => ({
    values: columns[index],
    texts: 'readText' in variable ? [...dictionaries[index].keys()] : undefined,
  }));
}
