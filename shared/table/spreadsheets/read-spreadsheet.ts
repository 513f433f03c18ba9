import { readBytes, type Files } from '../../base/files';
import { formatList } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { quoteExcerpt, quoteShellArgument } from '../notices/message-parts';
import { createImportFix, type ImportFix } from '../notices/fixes';
import { isSameName } from '../names';
import { isDecodingError } from '../notices/read-errors';
import { getImportPlan, type ImportMetadata } from '../import-metadata';
import type { TablePart } from '../table';
import { type TextBytes, createMemoryText } from '../text/encoding';
import { readText } from '../text/read-text';
import { ZipArchive } from './zip-archive';
import { reportHiddenRows } from './hidden-rows';
import { listOdsSheets } from './ods/workbook';
import type { Sheet, SheetText } from './sheet-text';
import { listXlsxSheets } from './xlsx/convert-sheet';

const MIN_NUMBER_ROWS = 3;

const createSheetFixes = (names: string[], metadata: ImportMetadata): ImportFix[] =>
  names
    .slice(0, 6)
    .map((sheet) =>
      createImportFix(
        metadata,
        `Open the sheet ${quoteExcerpt(sheet)}`,
        { sheet },
        `--sheet ${quoteShellArgument(sheet)}`,
      ),
    );

function listCandidateSheets(sheets: Sheet[], metadata: ImportMetadata): Sheet[] {
  const sheetName = metadata.plan?.sheet ?? metadata.options.sheet;
  if (sheetName === undefined)
    return sheets.toSorted((first, second) => Number(first.isHidden) - Number(second.isHidden));
  const sheet = sheets.find(({ name }) => isSameName(name, sheetName)) ?? sheets[Number(sheetName) - 1];
  if (sheet) return [sheet];
  const names = sheets.map(({ name }) => name);
  const message = `${metadata.file.name} has no sheet named ${quoteExcerpt(sheetName)}. It has ${formatList(names.map((name) => quoteExcerpt(name)))}.`;
  throw new InputError('unknown-sheet', message, createSheetFixes(names, metadata));
}

/** Unless the user names one, the first sheet that has rows of numbers, which skips a cover sheet. */
async function readSelectedSheet(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
  isForExport = false,
): Promise<SheetText> {
  const { name: fileName } = metadata.file;
  const archive = await ZipArchive.open(await readBytes(files, metadata.file), fileName, context);
  const odsSheets = await listOdsSheets(archive, fileName);
  if (odsSheets) metadata.format = 'ods';
  const sheets = odsSheets ?? (await listXlsxSheets(archive, fileName));
  if (!sheets) {
    const message = `${fileName} is a binary file: a zip archive, but no .xlsx workbook or .ods spreadsheet. Save the table as .xlsx or CSV.`;
    throw new InputError('binary-file', message);
  }
  metadata.sheet = { selected: '', all: sheets.map(({ name }) => name) };
  let best: SheetText | undefined;
  for (const { name, convertToText } of listCandidateSheets(sheets, metadata)) {
    const sheet = await convertToText(isForExport);
    if (!best || sheet.numberRows > best.numberRows) [best, metadata.sheet.selected] = [sheet, name];
    if (best.numberRows >= MIN_NUMBER_ROWS) break;
  }
  if (!best) throw new RangeError('the workbook has no worksheet');
  return best;
}

/** The sheet that `metadata` describes, with each cell spelt as an export should repeat it. */
export async function reopenSheet(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TextBytes> {
  const { bytes } = await readSelectedSheet(
    files,
    { ...metadata, plan: getImportPlan(metadata) },
    context,
    true,
  );
  return createMemoryText(bytes);
}

/** A sheet is read as text, so that its titles, header and invalid values are detected as in any table. */
export async function readSpreadsheet(
  files: Files,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  const { name } = metadata.file;
  const sheet = await readSelectedSheet(files, metadata, context).catch((error) => {
    if (!isDecodingError(error)) throw error;
    throw new InputError('damaged-file', `${name} is damaged. Save it again, as .xlsx or CSV.`);
  });
  const { bytes, uncalculated, firstTimeCell, hasMergedRows, hiddenRows } = sheet;
  const part = await readText(createMemoryText(bytes), metadata, context);

  if (uncalculated) {
    const message = `${name}: formulas such as that in ${uncalculated} have no saved result, and count as missing. Open the workbook in a spreadsheet and save it again.`;
    part.notices.unshift({ code: 'uncalculated-formulas', severity: 'warning', message });
  }
  if (firstTimeCell) {
    const message = `${name}: times and durations, such as that in ${firstTimeCell}, are read as numbers of seconds.`;
    part.notices.push({ code: 'times-in-seconds', severity: 'info', message });
  }
  if (hasMergedRows) {
    const message = `${name}: a cell that is merged across rows holds for each of them.`;
    part.notices.push({ code: 'merged-cells', severity: 'info', message });
  }
  reportHiddenRows(hiddenRows, part, metadata);
  const { selected, all } = metadata.sheet!;
  if (all.length > 1 && metadata.options.sheet === undefined) {
    const others = all.filter((other) => other !== selected);
    const message = `${name} has several sheets. This is ${quoteExcerpt(selected)}.`;
    part.notices.push({
      code: 'other-sheets',
      severity: 'info',
      message,
      fixes: createSheetFixes(others, metadata),
    });
  }
  return part;
}
