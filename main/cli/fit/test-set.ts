import { InputError } from '#shared/base/notice';
import type { Source } from '#shared/table/data-spec';
import { type CommandInput, openData } from '../engine';
import type { FitFlags } from '../options/fit';

/** `input` with the test set of `flags`, which replaces a workbook's. A test file is read with the data's options. */
export async function addTestSet(input: CommandInput, flags: FitFlags): Promise<CommandInput> {
  const { test: expression, testFile: paths = [], testVariables: variables } = flags;
  if (expression === undefined && paths.length === 0 && !variables) return input;
  if (paths.length > 2)
    throw new InputError('too-many-files', '--test-file takes one table, or an x file and a y file.');
  const opened: Source[] = [];
  for (const path of paths) opened.push(...(await openData(path, flags)).sources);
  const { data } = input;
  const sources = variables
    ? (opened.length > 0 ? opened : data.sources)
        .slice(0, 1)
        .map(({ file, options }) => ({ file, options: { ...options, variables } }))
    : opened;
  return {
    ...input,
    data: { ...data, edits: [...data.edits, { kind: 'hold-out', expression }] },
    testSources: sources.length > 0 ? sources : undefined,
    paths: [...input.paths, ...opened.flatMap(({ file }) => file.path ?? [])],
  };
}
