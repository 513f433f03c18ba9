import type { Files } from '../../base/files';
import { formatList } from '../../base/format';
import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { ImportChange } from '../data-spec';
import type { ImportMetadata } from '../import-metadata';
import { deduplicateNames } from '../names';
import { createImportFix } from '../notices/fixes';
import { quoteExcerpt } from '../notices/message-parts';
import { isDecodingError } from '../notices/read-errors';
import type { Column, TablePart } from '../table';
import { BinaryReader } from './binary-reader';
import { buildVariableColumn } from './build-column';
import { decodeRows } from './decode-rows';
import { openSpssFile } from './spss/open-file';
import { openStataFile } from './stata';

const MAX_LISTED_ITEMS = 4;

const truncateList = (items: string[]): string[] =>
  items.length > MAX_LISTED_ITEMS ? [...items.slice(0, MAX_LISTED_ITEMS), 'others'] : items;

function listNotices(
  columns: Column[],
  weightName: string | undefined,
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  const { name: fileName } = metadata.file;
  const notices: Notice<ImportChange>[] = [];
  const undecoded = columns
    .flatMap(({ name, description = '', kind, levels }) => [
      name,
      description,
      ...(kind === 'category' ? levels! : []),
    ])
    .find((text) => text.includes('\ufffd'));
  if (undecoded) {
    const message = `${fileName}: ${quoteExcerpt(undecoded)} has bytes that are not ${metadata.encoding!.toUpperCase()}. Change the encoding setting to the one that the file was saved in.`;
    const fix = createImportFix(
      metadata,
      'Read as windows-1252',
      { encoding: 'windows-1252' },
      '--encoding windows-1252',
    );
    notices.push({ code: 'undecodable-bytes', severity: 'warning', message, fixes: [fix] });
  }
  if (weightName) {
    const message = `In SPSS, the cases of ${fileName} are weighted by ${quoteExcerpt(weightName)}. Here they are weighted only if you choose it as the model’s weights.`;
    notices.push({ code: 'weighted-cases', severity: 'warning', message });
  }
  const declarations = metadata.columns.flatMap(({ name, missingTexts }) =>
    missingTexts ? `${name} (${truncateList(missingTexts).join(', ')})` : [],
  );
  if (declarations.length > 0) {
    const message = `The values that ${fileName} declares as missing are read as missing: ${formatList(truncateList(declarations))}.`;
    notices.push({ code: 'user-missing', severity: 'info', message });
  }
  return notices;
}

/** Reads an SPSS or Stata file, as `metadata.format` says. */
export async function readLabelledFile(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  const { name } = metadata.file;
  const label = `Reading ${name}`;
  const throwDamaged = (error: unknown): never => {
    if (!isDecodingError(error)) throw error;
    throw new InputError('damaged-file', `${name} is damaged or cut short. Copy or save it again.`);
  };
  const openFile = metadata.format === 'spss' ? openSpssFile : openStataFile;
  const encoding = metadata.plan?.encoding ?? metadata.options.encoding;
  const file = await openFile(new BinaryReader(files, metadata.file), encoding, context).catch(throwDamaged);
  const { rowCount, variables, weightName } = file;
  metadata.encoding = file.encoding;
  if (rowCount === 0 || variables.length === 0) throw new InputError('no-rows', `${name} has no cases.`);
  const decoded = await decodeRows(file, label, context).catch(throwDamaged);

  const names = deduplicateNames(variables.map((variable, field) => variable.name || `x${field + 1}`));
  const part: TablePart = { rowCount, columns: [], hasHeader: true, notices: [] };
  for (const [field, variable] of variables.entries()) {
    const { column, plan, notices } = buildVariableColumn(
      { ...variable, name: names[field] },
      decoded[field],
      field,
      metadata,
    );
    part.columns.push(column);
    part.notices.push(...notices);
    metadata.columns.push(plan);
    await context.checkpoint(label, null);
  }
  part.notices.unshift(...listNotices(part.columns, weightName, metadata));
  return part;
}
