import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readBytes } from '#shared/base/files';
import { Disk } from '../../../main/node/disk';
import { ByteStore } from '../../../main/node/byte-store';
import { createTemporaryDirectory } from '../../support/temporary-directory';

const readText = async (disk, file) => Buffer.from(await readBytes(disk, file)).toString();
const matchNotice = (code) => ({ notice: { code } });

async function createAndOpenFile(disk, name = 'data.dat') {
  const path = join(createTemporaryDirectory(), name);
  writeFileSync(path, '1 2\n3 4\n');
  return { path, file: await disk.open(path) };
}

describe.each([
  ['a copied file', new Disk()],
  ['a file that is not copied', new Disk(false)],
])('%s', (_, disk) => {
  it('is read from any position, short only at its end', async () => {
    const { file } = await createAndOpenFile(disk);
    const target = new Uint8Array(new SharedArrayBuffer(6));
    expect(await disk.read(file, 4, target)).toBe(4);
    expect(Buffer.from(target).toString()).toBe('3 4\n\0\0');
    expect(await disk.read(file, 20, target)).toBe(0);
  });
});

describe('a file that changes after it was opened', () => {
  it('still reads as it was if it is small', async () => {
    const disk = new Disk();
    const { path, file } = await createAndOpenFile(disk);
    writeFileSync(path, '5 6\n7 8\n');
    expect(await readText(disk, file)).toBe('1 2\n3 4\n');
    expect(await readText(disk, await disk.open(path))).toBe('5 6\n7 8\n');
    rmSync(path);
    expect(await readText(disk, file)).toBe('1 2\n3 4\n');
  });

  it('throws if it is not copied, even at the same size and between two reads', async () => {
    const disk = new Disk(false);
    const { path, file } = await createAndOpenFile(disk);
    await readText(disk, file);
    writeFileSync(path, '5 6\n7 8\n');
    utimesSync(path, 1, 1);
    await expect(readText(disk, file)).rejects.toThrow(/^data\.dat was changed/);
  });

  it('throws while an uncopied one is renamed, and is readable once it is restored', async () => {
    const disk = new Disk(false);
    const { path, file } = await createAndOpenFile(disk);
    renameSync(path, `${path}.away`);
    await expect(readText(disk, file)).rejects.toMatchObject(matchNotice('file-changed'));
    renameSync(`${path}.away`, path);
    expect(await readText(disk, file)).toBe('1 2\n3 4\n');
  });
});

describe('access control', () => {
  it('names a missing file and a directory', async () => {
    const directory = createTemporaryDirectory();
    const absent = join(directory, 'absent.dat');
    await expect(new Disk().open(absent)).rejects.toThrow(`Cannot read ${absent}: there is no such file.`);
    await expect(new Disk().open(directory)).rejects.toThrow('it is a folder');
  });

  it('ignores the path in a reference', async () => {
    const disk = new Disk();
    const { path, file } = await createAndOpenFile(disk);
    const forgedFile = { ...file, id: path };
    await expect(readText(disk, forgedFile)).rejects.toMatchObject(matchNotice('file-not-chosen'));

    const target = disk.createTarget(`${path}.out`);
    await disk.write({ ...target, path }, [Buffer.from('new')]);
    expect(readFileSync(`${path}.out`, 'utf8')).toBe('new');
    expect(readFileSync(path, 'utf8')).toBe('1 2\n3 4\n');
  });

  it('saves over an opened workbook, but never over opened data', async () => {
    const disk = new Disk();
    const [data, workbook] = [await createAndOpenFile(disk), await createAndOpenFile(disk, 'Work.Slopewise')];
    await expect(disk.write(data.file, [Buffer.from('new')])).rejects.toMatchObject(
      matchNotice('file-not-chosen'),
    );
    await disk.write(workbook.file, [Buffer.from('new')]);
    expect(readFileSync(workbook.path, 'utf8')).toBe('new');
  });
});

/** At module level, since Node throws when it collects an open file handle. */
const byteStore = new ByteStore(5);

it('keeps buffers separate when they overflow from memory to disk', async () => {
  const texts = ['one', 'three', 'eleven', 'so', ''];
  const readers = await Promise.all(texts.map((text) => byteStore.store(Buffer.from(text))));
  for (const [index, read] of readers.entries()) {
    const target = Buffer.alloc(20);
    expect(target.toString('utf8', 0, await read(1, target))).toBe(texts[index].slice(1));
  }
});

describe('a file over 32 MiB', () => {
  const content = randomBytes(34_000_001);
  async function openLargeFile(disk, path = join(createTemporaryDirectory(), 'large.dat')) {
    writeFileSync(path, content);
    const file = await disk.open(path);
    onTestFinished(() => disk.releaseCopy(file));
    expect(content.equals(await readBytes(disk, file))).toBe(true);
    return { path, file };
  }

  it.each([
    ['touched', (path) => utimesSync(path, 1, 1)],
    ['moved', (path) => renameSync(path, `${path}.old`)],
    ['changed', (path) => writeFileSync(path, '1 2')],
    ['deleted', (path) => rmSync(path)],
  ])('reads as it was opened once it is %s', async (_, change) => {
    const disk = new Disk();
    const { path, file } = await openLargeFile(disk);
    change(path);
    expect(content.equals(await readBytes(disk, file))).toBe(true);
  });

  it('is read from the original once its copy is released', async () => {
    const disk = new Disk();
    const { path, file } = await openLargeFile(disk);
    await disk.releaseCopy(file);
    utimesSync(path, 1, 1);
    await expect(readBytes(disk, file)).rejects.toMatchObject(matchNotice('file-changed'));
  });

  it('opens although no copy can be made', async () => {
    const directory = createTemporaryDirectory();
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, join(directory, 'absent'));
    onTestFinished(vi.unstubAllEnvs);
    await openLargeFile(new Disk(), join(directory, 'large.dat'));
  });
});

it("tells another program's write to a workbook from its own, and from a deletion", async () => {
  const disk = new Disk();
  const { path, file } = await createAndOpenFile(disk, 'work.slopewise');
  expect(await disk.hasChanged(file)).toBe(false);
  await disk.write(file, [Buffer.from('ours')]);
  expect(await disk.hasChanged(file)).toBe(false);
  writeFileSync(path, 'theirs');
  expect(await disk.hasChanged(file)).toBe(true);
  rmSync(path);
  expect(await disk.hasChanged(file)).toBe(false);
});
