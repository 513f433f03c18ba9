/** Writes a model file. docs/model-file.md has the format, and the rules for changing it. */

import { crc32 } from '@exodus/bytes/crc.js';
import type { PortableModel } from '../../analysis/prediction/portable-model';
import { formatEquation } from '../../estimators/fitted-model/equation';

export const MODEL_FORMAT = 'slopewise-model';
export const MODEL_VERSION = 2;

function sortObjectKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** CRC-32 of the canonical JSON of `content`, so reformatting or changing line endings does not invalidate it. */
export function computeModelChecksum(content: object): string {
  const canonical = JSON.stringify({ ...content, checksum: undefined }, sortObjectKeys);
  return crc32(new TextEncoder().encode(canonical)).toString(16).padStart(8, '0');
}

/** Indented JSON, with numeric arrays and short values on a single line. */
function formatJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const innerIndent = `${indent}  `;
  const isArray = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isArray ? '' : `"${key}": `) + formatJson(item, innerIndent));
  const [open, close] = isArray ? '[]' : '{}';
  const line = items.join(', ');
  const isSingleLine = line.length < 90 || (isArray && typeof value[0] === 'number');
  return isSingleLine
    ? open + line + close
    : `${open}\n${innerIndent}${items.join(`,\n${innerIndent}`)}\n${indent}${close}`;
}

export function serialiseModel(model: PortableModel): string {
  const header = {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    equation: formatEquation(model.recipe, model.theta),
  };
  return `${formatJson({ ...header, checksum: computeModelChecksum({ ...header, ...model }), ...model })}\n`;
}
