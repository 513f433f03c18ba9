import type { FileRef, Files } from '../../base/files';
import { ByteStream, readFileChunks } from '../byte-stream';

export const createView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The bytes before the first NUL. */
export function trimAtNull(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** Reads a file sequentially from `position`. A read past its end throws a RangeError before it allocates. */
export class BinaryReader {
  isLittleEndian = true;
  private stream!: ByteStream;
  position = 0;

  constructor(
    private readonly files: Files,
    readonly file: FileRef,
  ) {
    this.seek(0);
  }

  seek(position: number): void {
    this.position = position;
    this.stream = new ByteStream(this.readChunks(position, this.file.size));
  }

  /** The bytes from `start` to `end`, independently of `position`. */
  readChunks(start: number, end: number): AsyncGenerator<Uint8Array> {
    this.checkRange(start, end);
    return readFileChunks(this.files, this.file, start, end);
  }

  checkRange(start: number, end: number): void {
    if (!(start >= 0 && start <= end && end <= this.file.size))
      throw new RangeError(`bytes ${start} to ${end} are outside the file`);
  }

  readBytes(byteCount: number): Promise<Uint8Array> {
    this.checkRange(this.position, (this.position += byteCount));
    return this.stream.fill(new Uint8Array(byteCount));
  }

  /** A signed integer where `byteCount` is 4, and otherwise an unsigned one. */
  async readInteger(byteCount = 4): Promise<number> {
    const value = this.decodeUnsigned(await this.readBytes(byteCount), 0, byteCount);
    return byteCount === 4 ? value | 0 : value;
  }

  async readIntegers(count: number, byteCount = 4): Promise<number[]> {
    this.checkRange(this.position, this.position + count * byteCount);
    const values = [];
    while (values.length < count) values.push(await this.readInteger(byteCount));
    return values;
  }

  decodeUnsigned(bytes: Uint8Array, offset: number, byteCount: number): number {
    let value = 0;
    for (let index = 0; index < byteCount; index++)
      value = 256 * value + bytes[offset + (this.isLittleEndian ? byteCount - 1 - index : index)];
    return value;
  }
}
