import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateRawSync } from 'node:zlib';
import type { Plugin } from 'vite';

const SPECIFIER = 'virtual:highs-deflated';

/** Bundles HiGHS's WebAssembly exactly once, deflated to a third of its size, as base64. */
export const createHighsPlugin = (): Plugin => ({
  name: 'highs',
  enforce: 'pre',
  resolveId: { filter: { id: new RegExp(`^${SPECIFIER}$`) }, handler: () => `\0${SPECIFIER}` },
  load: {
    filter: { id: new RegExp(`^\0${SPECIFIER}$`) },
    handler() {
      const binary = readFileSync(createRequire(import.meta.url).resolve('highs/runtime'));
      return `export default '${deflateRawSync(binary).toString('base64')}';`;
    },
  },
  // Vite would take the loader's own reference to the file for an asset, and inline a second copy.
  transform: {
    filter: { id: /highs\/build\/highs\.mjs/ },
    handler: (code) => ({
      code: code.replace('new URL("highs.wasm",import.meta.url).href', '""'),
      map: null,
    }),
  },
});
