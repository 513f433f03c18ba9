/**
 * Compiles each shared/…/name.assembly.ts (AssemblyScript) into name.wasm.ts, which git ignores. Files in a
 * directory named assembly/ are imported by the others and have no output of their own.
 */
import { globSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { resolveProjectPath } from './project.ts';

const OPTIONS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];

const getModifiedTime = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function compileToBase64(source: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  let base64 = '';
  const { error, stderr } = await asc.main([source, '--outFile', 'module.wasm', ...OPTIONS], {
    writeFile: (_name, contents) => void (base64 = Buffer.from(contents).toString('base64')),
  });
  if (error) throw new Error(stderr.toString());
  return base64;
}

/** Writes the modules that are older than any AssemblyScript source, or than these options. */
export default async function buildWasmModules(): Promise<void> {
  const sources = globSync('shared/**/*.assembly.ts', { cwd: resolveProjectPath() }).map((path) =>
    resolveProjectPath(path),
  );
  const changedTime = Math.max(...[import.meta.filename, ...sources].map(getModifiedTime));
  for (const source of sources.filter((path) => basename(dirname(path)) !== 'assembly')) {
    const output = source.replace(/\.assembly\.ts$/, '.wasm.ts');
    if (getModifiedTime(output) > changedTime) continue;
    writeFileSync(output, `export default '${await compileToBase64(source)}' as string;\n`);
  }
}
