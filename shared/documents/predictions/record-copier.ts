import { growMemory, instantiateModule } from '../../numeric/web-assembly';
import type { TextPlan } from '../../table/import-plan';
import { separatorCharacters } from '../../table/scanner/scanner';
import { decodeText, type TextBytes } from '../../table/text/encoding';
import { findCompleteLinesEnd } from '../../table/text/records';
import { findLineStart } from '../../table/text/detection/tail';
import { formatCsvField } from '../tables/csv';
import base64 from './record-copier.wasm';

interface Kernel extends Record<'byteFlags' | 'fieldMask' | 'recordStart', { value: number }> {
  copyRecords(...args: (number | boolean)[]): number;
}

const CHUNK_BYTES = 1 << 17;
/** The scanner loads full SIMD vectors, so it reads past the end of the input. */
const PADDING_BYTES = 64;
const LINE_FEED = 10;

/**
 * By flag bit: bytes that require quotes, that require `formatCsvField`, and that may start a formula or a Unicode
 * space.
 */
const FLAGGED_BYTES = [',;\t\r\n#%', '"', '=+-@ \t\n\v\f\r\xc2\xe1\xe2\xe3\xef'];

/**
 * Yields the source text of `fields` for each row, as CSV without a line break. Each block contains consecutive
 * rows, each prefixed by its length as a 32-bit integer, and is valid until the next is requested.
 */
export async function* copyRecords(
  text: TextBytes,
  plan: TextPlan,
  fields: number[],
): AsyncGenerator<Uint8Array, void> {
  const { fieldCount, requiredFieldCount = fieldCount, comments } = plan;
  const encoder = new TextEncoder();
  let memory: Uint8Array;
  function escapeField(start: number, end: number): number {
    const escaped = encoder.encode(formatCsvField(decodeText(memory.subarray(start, end))));
    memory.set(escaped, start);
    return start + escaped.length;
  }
  const kernel = instantiateModule<Kernel>(base64, { host: { escapeField } });
  const input = kernel.fieldMask.value + fieldCount;
  growMemory(kernel.memory, input);
  memory = new Uint8Array(kernel.memory.buffer);
  for (const field of fields) memory[kernel.fieldMask.value + field] = 1;
  FLAGGED_BYTES.forEach((bytes, bit) => {
    for (const byte of bytes) memory[kernel.byteFlags.value + byte.charCodeAt(0)] |= 1 << bit;
  });

  const separator = separatorCharacters[plan.separator].charCodeAt(0);
  const chunk = { bytes: new Uint8Array(CHUNK_BYTES), position: await findLineStart(text, plan.firstLine) };
  while (chunk.position < text.size) {
    const bytes = chunk.bytes.subarray(0, await text.read(chunk.position, chunk.bytes));
    const isLast = bytes.length < chunk.bytes.length;
    const length = isLast ? bytes.length + 1 : findCompleteLinesEnd(bytes);
    const output = input + chunk.bytes.length + PADDING_BYTES;
    const outputLimit = output + 2 * length;
    // The record that crosses `outputLimit` can triple in length, and gain two quotes and an apostrophe per field.
    growMemory(kernel.memory, outputLimit + 3 * length + 4 * fieldCount + PADDING_BYTES);
    memory = new Uint8Array(kernel.memory.buffer);
    memory.set(bytes, input);
    memory.fill(0, input + length, output);
    if (isLast) memory[input + bytes.length] = LINE_FEED;

    const shape = [separator, comments, requiredFieldCount, fieldCount];
    const end = kernel.copyRecords(input, input + length, isLast, output, outputLimit, ...shape);
    const consumedBytes = kernel.recordStart.value - input;
    chunk.position += consumedBytes;
    if (consumedBytes === 0) chunk.bytes = new Uint8Array(2 * chunk.bytes.length);
    if (end > output) yield memory.subarray(output, end);
  }
}
