/** `node tools/build.ts [target…]` builds the named targets, or all of them, into dist/. */
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import buildWasmModules from './assemble.ts';

const allTargets = readdirSync(new URL('targets/', import.meta.url)).map((file) => basename(file, '.ts'));

await buildWasmModules();
for (const target of process.argv.length > 2 ? process.argv.slice(2) : allTargets) {
  const { default: buildTarget } = await import(`./targets/${target}.ts`);
  await buildTarget();
}
