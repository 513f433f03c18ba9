import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { captureLessonStep } from '#shared/documents/lesson/changes';
import { WORKBOOK_CHUNK_BYTES } from '#shared/documents/workbook/format';
import { isWorkbook } from '#shared/documents/workbook/signature';
import { createWorkspace } from '#shared/documents/workspace/changes';
import { loadWorkbook, saveWorkbook } from '#shared/engine/queries/document/workbook';
import { createModel } from '../../../../examples/workbooks/workbook-source';
import { openContents } from '../../../support/engine/memory-files';
import { alterWorkbook, splitWorkbook } from '../../../support/workbook-bytes';

function prepareWorkbook(contents = { 'x.dat': '1\n2\n3\n', 'y.dat': '2\n4\n7\n' }) {
  const { files, session, data } = openContents(contents, { header: false });
  const workspace = {
    ...captureLessonStep(createWorkspace(data, createModel('y', ['x1']))),
    notes: 'θ ≈ $0.1$ 🐧\n"',
  };
  const target = files.add('work.slopewise', 'the old file');
  const save = async (context = noopContext) => {
    await saveWorkbook(session, { workspace, target }, context);
    return files.contents.get(target.id);
  };
  return { files, workspace, target, save };
}

/** Opens `bytes` in a new session without the source files. */
async function openBytes(bytes, size = bytes.length) {
  const { files, session, data } = openContents({ 'work.slopewise': bytes });
  const workspace = await loadWorkbook(session, { file: { ...data.sources[0].file, size } }, noopContext);
  return { workspace, contents: workspace.data.sources.map(({ file }) => files.contents.get(file.id)) };
}

const sample = await prepareWorkbook().save();

describe('a workbook', () => {
  test('round-trips the workspace and every byte of the data', async () => {
    const large = Buffer.alloc(2 * WORKBOOK_CHUNK_BYTES + 5, 'every chunk differs from the last\0');
    for (const contents of [
      {},
      { 'a.csv': '' },
      { 'x.mat': large, 'y.dat': large.subarray(0, WORKBOOK_CHUNK_BYTES) },
    ]) {
      const { workspace, save } = prepareWorkbook(contents);
      const opened = await openBytes(await save());
      const sources = workspace.data.sources.map(({ file, options }) => ({
        file: { ...file, id: expect.any(String) },
        options,
        plans: expect.any(Array),
      }));
      expect(opened.workspace).toEqual({ ...workspace, data: { ...workspace.data, sources } });
      Object.values(contents).forEach((bytes, index) =>
        expect(opened.contents[index].equals(Buffer.from(bytes))).toBe(true),
      );
    }
  });

  test('contains no path of the machine that saved it', async () => {
    const { workspace, save } = prepareWorkbook();
    workspace.data.sources[0].file.path = '/home/teacher/marks/x.dat';
    const bytes = await save();
    expect(bytes.includes('teacher')).toBe(false);
    expect(splitWorkbook(bytes).workspace.data.sources[0].file).toEqual({ name: 'x.dat', size: 6 });
  });

  test('is recognised by its signature', async () => {
    const { files } = prepareWorkbook();
    expect(await isWorkbook(files, files.add('attachment.dat', sample))).toBe(true);
    expect(await isWorkbook(files, files.add('a.slopewise', 'Slopewise workbook\n1 2'))).toBe(false);
    expect(await isWorkbook(files, files.add('empty.slopewise'))).toBe(false);
  });
});

describe('a failed save preserves the old file', () => {
  test('when it is cancelled', async () => {
    const { files, target, save } = prepareWorkbook();
    await expect(
      save({ ...noopContext, checkpoint: () => Promise.reject(new CancelledError()) }),
    ).rejects.toThrow(CancelledError);
    expect(String(files.contents.get(target.id))).toBe('the old file');
  });

  test.each([
    [7, /x\.dat has changed on disk/],
    [1_000_000_001, /1,001 MB of data, and a workbook's limit is 1,000 MB/],
  ])('when the data should have %d bytes', async (size, message) => {
    const { files, workspace, target, save } = prepareWorkbook();
    workspace.data.sources[0].file.size = size;
    await expect(save()).rejects.toThrow(message);
    expect(String(files.contents.get(target.id))).toBe('the old file');
  });
});

describe('opening rejects', () => {
  const alterSample = (alter) => alterWorkbook(sample, alter);
  const replaceInSample = (from, to) => Buffer.from(sample.toString('latin1').replaceAll(from, to), 'latin1');

  test.each([
    ['an empty file', Buffer.alloc(0), /work\.slopewise is damaged: it does not start as a workbook/],
    ['a compressed file', gzipSync(Buffer.alloc(1e7)), /does not start as a workbook/],
    ['half a file', sample.subarray(0, sample.length / 2), /ends too soon/],
    ['a file without its last byte', sample.subarray(0, -1), /ends too soon/],
    ['trailing bytes', Buffer.concat([sample, Buffer.from('\n')]), /longer than/],
    ['one altered digit of the data', replaceInSample('4\n7\n', '4\n8\n'), /its copy of y\.dat is not as/],
    ['one altered digit of the model', replaceInSample('"degree":1', '"degree":2'), /settings are not as/],
    ['a later format', replaceInSample('"version":2', '"version":3'), /needs a newer version.*format 3/],
    [
      'notes past the limit',
      alterSample(({ workspace }) => (workspace.notes = 'a'.repeat(100_001))),
      /notes is past the limit of 100,000 characters/,
    ],
    [
      'a lesson past the limit',
      alterSample(({ workspace: { lesson } }) => (lesson.steps = Array(201).fill(lesson.steps[0]))),
      /lesson\.steps is past the limit of 200 entries/,
    ],
    [
      'an unknown solver',
      alterSample(({ workspace }) => (workspace.run.solver = 'x')),
      /\(run\.solver\).*newer/,
    ],
    [
      'an unknown setting, rather than drop it',
      alterSample(({ workspace }) => (workspace.lesson.steps[0].setup.model.futureSetting = 1)),
      /\(lesson\.steps\.0\.setup\.model\.futureSetting\).*newer/,
    ],
    [
      'data that points at a file on this machine',
      alterSample(({ workspace }) => (workspace.data.sources[0].file.path = 'marks.csv')),
      /\(data\.sources\.0\.file\.path\)/,
    ],
    [
      'a step that does not exist',
      alterSample(({ workspace }) => (workspace.lesson.position = 1)),
      /lesson\.position/,
    ],
    [
      'a source size beyond the file size',
      alterSample(({ workspace }) => (workspace.data.sources[0].file.size = 9e15)),
      /too soon/,
    ],
  ])('%s', (_, bytes, message) => expect(openBytes(bytes)).rejects.toThrow(message));

  test('settings past the limit, before reading them', async () => {
    const bytes = replaceInSample(/"workspaceBytes":\d+/g, '"workspaceBytes":900000000');
    await expect(openBytes(bytes, 1e9)).rejects.toThrow(/900 MB of settings.*limit is 20 MB/);
  });

  test('any change to any bytes', async () => {
    const mutation = fc.tuple(fc.nat(sample.length - 1), fc.nat(3), fc.uint8Array({ maxLength: 3 }));
    const property = fc.asyncProperty(mutation, async ([offset, removed, added]) => {
      const bytes = Buffer.concat([sample.subarray(0, offset), added, sample.subarray(offset + removed)]);
      const outcome = await openBytes(bytes).catch((error) => error);
      // Whitespace in the header line has no effect.
      if (!(outcome instanceof InputError)) expect(outcome).toEqual(await openBytes(sample));
    });
    await fc.assert(property, { numRuns: 1500 });
  });

  test('any invalid field value with an input error', async () => {
    const listFields = (value) =>
      typeof value === 'object' && value
        ? Object.keys(value).flatMap((key) => [[value, key], ...listFields(value[key])])
        : [];
    const property = fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 2 }), async (choice, value) => {
      const bytes = alterSample(({ workspace }) => {
        const slots = listFields(workspace);
        const [parent, key] = slots[choice % slots.length];
        parent[key] = value;
      });
      await openBytes(bytes).catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { numRuns: 1000 });
  });
});
