import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeAtomically } from '../../../main/node/atomic-write';
import { bundleForNode } from '../../../tools/bundling.ts';
import { createTemporaryDirectory } from '../../support/temporary-directory';

const notPosix = [process.platform === 'win32', 'this needs POSIX permissions and limits'];

function createOldFile() {
  const directory = createTemporaryDirectory();
  const path = join(directory, 'work.slopewise');
  fs.writeFileSync(path, 'old');
  const expectUntouched = () => {
    expect(fs.readFileSync(path, 'utf8')).toBe('old');
    expect(fs.readdirSync(directory)).toEqual(['work.slopewise']);
  };
  return { directory, path, expectUntouched };
}

/** Writes `chunks` from a child process, which the shell's `limit` and the code in `before` constrain. */
async function writeInChild(
  path,
  { parts: chunks = '[Buffer.alloc(100_000)]', limit = 'true', before = '' },
) {
  const build = createTemporaryDirectory();
  await bundleForNode({ write: 'main/node/atomic-write.ts' }, build, { format: 'cjs' });
  const script = `const { writeAtomically } = require(process.argv[1]); ${before};
    writeAtomically(process.argv[2], ${chunks}).catch((error) => console.log(error.message))`;
  const node = [process.execPath, '-e', script, join(build, 'write.cjs'), path];
  return spawnSync('sh', ['-c', `${limit}; exec "$@"`, 'sh', ...node], { encoding: 'utf8' });
}

it('joins the chunks, and leaves nothing else in the directory', async () => {
  const { directory, path } = createOldFile();
  await writeAtomically(path, [Buffer.from('ne'), Buffer.from(''), Buffer.from('w')]);
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
  expect(fs.readdirSync(directory)).toEqual(['work.slopewise']);
});

it('leaves the old file when producing the chunks throws', async () => {
  const { path, expectUntouched } = createOldFile();
  function* chunks() {
    yield Buffer.from('half');
    throw new Error('no more');
  }
  await expect(writeAtomically(path, chunks())).rejects.toThrow('no more');
  expectUntouched();
});

it('leaves the old file when the write exceeds the file size limit', async ({ skip }) => {
  skip(...notPosix);
  const { path, expectUntouched } = createOldFile();
  const { stdout } = await writeInChild(path, { limit: 'ulimit -f 8' });
  expect(stdout).toBe(`Cannot write ${path}: it is too large for this disk.\n`);
  expectUntouched();
});

it.for([
  ['directory', 0o555, 0o666],
  ['file', 0o777, 0o444],
])('leaves the old file when the %s is read-only', async ([, directoryMode, fileMode], { skip }) => {
  skip(...notPosix);
  const { directory, path, expectUntouched } = createOldFile();
  fs.chmodSync(path, fileMode);
  fs.chmodSync(directory, directoryMode);
  // Permissions do not apply to root.
  const { stdout } = await writeInChild(path, { before: 'if (!process.getuid()) process.setuid("nobody")' });
  fs.chmodSync(directory, 0o700);
  expect(stdout).toBe(`Cannot write ${path}: you do not have permission.\n`);
  expectUntouched();
});

it('leaves the old file when the process is killed half way, and later removes its temporary file', async ({
  skip,
}) => {
  skip(...notPosix);
  const { directory, path, expectUntouched } = createOldFile();
  const chunks = '(function* () { yield Buffer.from("half"); process.kill(process.pid, "SIGKILL"); })()';
  expect((await writeInChild(path, { parts: chunks })).signal).toBe('SIGKILL');
  expect(fs.readFileSync(path, 'utf8')).toBe('old');

  await writeAtomically(path, [Buffer.from('old')]);
  expect(fs.readdirSync(directory)).toHaveLength(2);
  for (const name of fs.readdirSync(directory)) fs.utimesSync(join(directory, name), 1, 1);
  await writeAtomically(path, [Buffer.from('old')]);
  expectUntouched();
});

it("keeps a file's permissions, and writes through a link to it", async ({ skip }) => {
  skip(...notPosix);
  const { directory, path } = createOldFile();
  fs.chmodSync(path, 0o660);
  fs.symlinkSync(path, join(directory, 'link'));
  await writeAtomically(join(directory, 'link'), [Buffer.from('new')]);
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
  expect(fs.statSync(path).mode & 0o777).toBe(0o660);
});

it('says when the directory does not exist', async () => {
  const path = join(createTemporaryDirectory(), 'absent', 'model.json');
  await expect(writeAtomically(path, [])).rejects.toThrow(`Cannot write ${path}: its folder does not exist.`);
});
