import { crc32 } from '@exodus/bytes/crc.js';

const sortKeys = (_: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)))
    : value;

/** The CRC-32 of `value` as JSON, independent of the order of its keys. */
export const computeJsonChecksum = (value: unknown): number =>
  crc32(new TextEncoder().encode(JSON.stringify(value, sortKeys)));
