/** The sheets of an OpenDocument spreadsheet (ODF 1.3, part 3, section 9), which all lie in content.xml. */
import { InputError } from '../../../base/notice';
import type { Sheet } from '../sheet-text';
import { getXmlAttribute, iterateElements } from '../xml';
import type { ZipArchive } from '../zip-archive';
import { convertOdsSheet } from './convert-sheet';

const CONTENT_PATH = 'content.xml';
const TABLE_TAG = /<table:table(\s(?:[^<>"]|"[^<"]*")*)>/g;

/** Null where the archive is no OpenDocument spreadsheet. */
export async function listOdsSheets(archive: ZipArchive, fileName: string): Promise<Sheet[] | null> {
  if (!(await archive.readText('mimetype')).includes('opendocument.spreadsheet')) return null;
  if ((await archive.readText('META-INF/manifest.xml')).includes('encryption-data'))
    throw new InputError('binary-file', `${fileName} has a password. Save it without one.`);

  const readChunks = (): AsyncGenerator<string> => archive.readElementChunks(CONTENT_PATH, 'table:table-row');
  /** The XML from the start of the sheet at `index` to that of the next. */
  async function* readSheetChunks(index: number): AsyncGenerator<string> {
    let current = -1;
    for await (const chunk of readChunks()) {
      // `split` puts each tag's attributes at an odd position.
      for (const [position, part] of chunk.split(TABLE_TAG).entries()) {
        if (position % 2 === 1) current++;
        else if (current === index) yield part;
      }
      if (current > index) return;
    }
  }

  const hiddenStyles = new Set<string | undefined>();
  const sheets: Sheet[] = [];
  for await (const chunk of readChunks()) {
    if (sheets.length === 0)
      for (const { attributes, content } of iterateElements(chunk, 'style'))
        if (content.includes('table:display="false"')) hiddenStyles.add(getXmlAttribute(attributes, 'name'));
    for (const [, attributes] of chunk.matchAll(TABLE_TAG)) {
      const index = sheets.length;
      sheets.push({
        name: getXmlAttribute(attributes, 'name') ?? '',
        isHidden: hiddenStyles.has(getXmlAttribute(attributes, 'style-name')),
        convertToText: (isForExport) => convertOdsSheet(readSheetChunks(index), fileName, isForExport),
      });
    }
  }
  return sheets;
}
