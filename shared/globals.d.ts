/** The few web-standard globals that Node, Electron and browsers all have. */
declare const performance: { now(): number };
declare function structuredClone<T>(value: T): T;
declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
  encodeInto(text: string, target: Uint8Array): { written: number };
}
declare const crypto: { getRandomValues(bytes: Uint8Array): Uint8Array<ArrayBuffer> };
