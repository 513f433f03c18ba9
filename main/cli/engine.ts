/** The engine, hosted in this process. */
import { statSync } from 'node:fs';
import type { ComparisonSettings } from '#shared/analysis/comparison/comparison-settings';
import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { isModelFile } from '#shared/documents/model-file/signature';
import { isWorkbook } from '#shared/documents/workbook/signature';
import { Session } from '#shared/engine/session';
import type { ModelSpec } from '#shared/model/model-spec';
import type { DataSpec, Source } from '#shared/table/data-spec';
import { Disk } from '../node/disk';
import { createImportOptions, type ImportFlags } from './options/import';
import { createTerminalContext } from './terminal/progress';
import { threads } from './threads';

/** A command is short-lived, so it keeps no copies of its input files. */
export const disk = new Disk(false);
export const session = new Session(disk);
export const context = createTerminalContext(threads);

async function checkIsData(file: FileRef): Promise<void> {
  if (await isWorkbook(disk, file)) {
    throw new InputError(
      'is-workbook',
      `${file.name} is a Slopewise workbook. It can only be the one FILE of fit, compare or inspect.`,
    );
  }
  if (await isModelFile(disk, file)) {
    throw new InputError(
      'is-model',
      `${file.name} is a saved model, not data. To use it: slopewise predict MODEL FILE`,
    );
  }
}

async function openFile(path: string): Promise<FileRef> {
  const file = await disk.open(path);
  // Data from a pipe has no path that an exported script could read again.
  return statSync(path).isFile() ? file : { ...file, path: undefined };
}

async function createDataSpec(files: FileRef[], flags: ImportFlags): Promise<DataSpec> {
  for (const file of files) await checkIsData(file);
  return { sources: files.map((file) => ({ file, options: createImportOptions(flags) })), edits: [] };
}

export const openData = async (path: string, flags: ImportFlags): Promise<DataSpec> =>
  createDataSpec([await openFile(path)], flags);

export interface CommandInput {
  data: DataSpec;
  /** A workbook's. */
  model?: ModelSpec;
  comparison?: ComparisonSettings;
  testSources?: Source[];
  /** The files that were read, which no output may replace. */
  paths: string[];
}

/** Opens data files, or one workbook. */
export async function openInput(paths: string[], flags: ImportFlags): Promise<CommandInput> {
  const files = [];
  for (const path of paths) files.push(await openFile(path));
  const input = { paths: files.flatMap(({ path }) => path ?? []) };
  if (files.length > 1 || !(await isWorkbook(disk, files[0]))) {
    if (flags.student !== undefined)
      throw new InputError('needs-workbook', '--student needs the workbook of a lesson as FILE.');
    return { ...input, data: await createDataSpec(files, flags) };
  }
  const { openWorkbookInput } = await import('./workbook-input');
  const { data, model, comparison, testSources } = await openWorkbookInput(
    session,
    files[0],
    createImportOptions(flags),
    context,
    flags.student,
  );
  return { ...input, data, model, comparison, testSources };
}
