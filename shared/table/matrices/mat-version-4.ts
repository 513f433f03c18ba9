/** MATLAB's Level 4 MAT-file format: each variable is a header of five integers, a name and the values. */

export const VERSION_4_HEADER_BYTES = 20;

/** By precision digit: the equivalent Level 5 data type, and its size in bytes. */
const PRECISIONS = [
  [9, 8],
  [7, 4],
  [5, 4],
  [3, 2],
  [4, 2],
  [2, 1],
];
const MATRIX_TYPES = [undefined, 'text', 'a sparse matrix in a version 4 file'];
const MAX_NAME_BYTES = 64;

export interface Version4Header {
  isLittleEndian: boolean;
  rows: number;
  columns: number;
  nameBytes: number;
  dataType: number;
  dataBytes: number;
  /** Set for anything but a full real matrix. */
  unsupportedType?: string;
}

/** The format has no signature, so a valid header is what identifies it. Null where `bytes` has none. */
export function parseVersion4Header(bytes: Uint8Array): Version4Header | null {
  if (bytes.length < VERSION_4_HEADER_BYTES) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = view.getUint32(0, true) < 1000;
  const [code, rows, columns, imaginaryFlag, nameBytes] = [0, 4, 8, 12, 16].map((offset) =>
    view.getUint32(offset, isLittleEndian),
  );
  const typeCode = isLittleEndian ? code : code - 1000;
  const precision = PRECISIONS[Math.floor(typeCode / 10)];
  if (!precision || typeCode % 10 >= MATRIX_TYPES.length || imaginaryFlag > 1) return null;
  if (nameBytes < 2 || nameBytes > MAX_NAME_BYTES) return null;
  const [dataType, elementBytes] = precision;
  const dataBytes = elementBytes * rows * columns * (1 + imaginaryFlag);
  const unsupportedType = imaginaryFlag ? 'a complex matrix' : MATRIX_TYPES[typeCode % 10];
  return { isLittleEndian, rows, columns, nameBytes, dataType, dataBytes, unsupportedType };
}
