import { fromBase64 } from '@exodus/bytes/base64.js';

export interface WasmMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  instantiate(bytes: Uint8Array, imports: object): Promise<{ instance: object }>;
  Instance: new (module: object, imports?: object) => { exports: unknown };
};

const PAGE_BYTES = 65_536;

/** Instantiates a module that tools/assemble.ts compiled. */
export function instantiateModule<Exports>(
  base64: string,
  imports?: object,
): Exports & { memory: WasmMemory } {
  const module = new WebAssembly.Module(fromBase64(base64));
  return new WebAssembly.Instance(module, imports).exports as Exports & { memory: WasmMemory };
}

/** Instantiates a module that is too large to compile synchronously. */
export const instantiateModuleAsync = async (bytes: Uint8Array, imports: object): Promise<object> =>
  (await WebAssembly.instantiate(bytes, imports)).instance;

/** Growing detaches every view of the memory. */
export function growMemory(memory: WasmMemory, byteLength: number): void {
  const missingBytes = byteLength - memory.buffer.byteLength;
  if (missingBytes > 0) memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
}
