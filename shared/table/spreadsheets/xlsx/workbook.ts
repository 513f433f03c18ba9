/** What a sheet's cells refer to, as ECMA-376 part 1, section 18, lays it out. */
import type { ZipArchive } from '../zip-archive';
import { getXmlAttribute, iterateElements, extractString } from '../xml';

export type XlsxCellFormat = 'number' | 'date' | 'time';

export interface XlsxWorkbook {
  sheets: { name: string; path: string; isHidden: boolean }[];
  sharedStrings: string[];
  /** By a cell's style. */
  formats: XlsxCellFormat[];
  countsFrom1904: boolean;
  /** Whether numbers and times are spelt for an export, and not for the text reader. */
  isForExport?: boolean;
}

/** For a package that has no relationships of its own. */
const DEFAULT_WORKBOOK_PATH = 'xl/workbook.xml';

interface Relationship {
  id?: string;
  type?: string;
  path: string;
}

/** Only the number format distinguishes a date from a number. */
function classifyFormat(id: number, code?: string): XlsxCellFormat {
  if (code !== undefined) {
    // Brackets hold a colour, condition or locale, except in an elapsed time such as [h]:mm.
    const letters = code.replace(/"[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*].|General|E[-+]/gi, '');
    return /[dy]|mmm/i.test(letters) ? 'date' : /[hs]|\[m/i.test(letters) ? 'time' : 'number';
  }
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return 'time';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 'number';
}

function parseStyleFormats(styles: string): XlsxCellFormat[] {
  const getFormatId = (attributes: string): number => Number(getXmlAttribute(attributes, 'numFmtId'));
  const listChildAttributes = (parent: string, name: string): string[] => {
    const [element] = iterateElements(styles, parent);
    return Array.from(iterateElements(element?.content ?? '', name), ({ attributes }) => attributes);
  };
  const codes = new Map(
    listChildAttributes('numFmts', 'numFmt').map((format) => [
      getFormatId(format),
      getXmlAttribute(format, 'formatCode'),
    ]),
  );
  return listChildAttributes('cellXfs', 'xf').map((style) =>
    classifyFormat(getFormatId(style), codes.get(getFormatId(style))),
  );
}

/** The relationships of the part at `partPath`, or for '' of the package, with their targets resolved. */
async function readRelationships(archive: ZipArchive, partPath: string): Promise<Relationship[]> {
  const xml = await archive.readText(partPath.replace(/[^/]*$/, '_rels/$&.rels'));
  return Array.from(iterateElements(xml, 'Relationship'), ({ attributes }) => {
    const target = getXmlAttribute(attributes, 'Target') ?? '';
    const segments = target.startsWith('/') ? [] : partPath.split('/').slice(0, -1);
    for (const segment of target.split('/')) {
      if (segment === '..') segments.pop();
      else if (segment !== '' && segment !== '.') segments.push(segment);
    }
    const type = getXmlAttribute(attributes, 'Type')?.split('/').at(-1);
    return { id: getXmlAttribute(attributes, 'Id'), type, path: segments.join('/') };
  });
}

/** Null where the archive is no spreadsheet package. */
export async function openXlsxWorkbook(archive: ZipArchive): Promise<XlsxWorkbook | null> {
  const document = (await readRelationships(archive, '')).find(({ type }) => type === 'officeDocument');
  const bookPath = document?.path ?? DEFAULT_WORKBOOK_PATH;
  const book = await archive.readText(bookPath);
  if (!/<(\w+:)?workbook[\s>]/.test(book)) return null;
  const links = await readRelationships(archive, bookPath);
  const findPartPath = (type: string): string => links.find((link) => link.type === type)?.path ?? '';

  const sheets = [...iterateElements(book, 'sheet')].flatMap(({ attributes }) => {
    const id = getXmlAttribute(attributes, 'id');
    const path = links.find((link) => link.id === id && link.type === 'worksheet')?.path;
    const isHidden = /hidden/i.test(getXmlAttribute(attributes, 'state') ?? '');
    return path && archive.has(path)
      ? { name: getXmlAttribute(attributes, 'name') ?? '', path, isHidden }
      : [];
  });
  const sharedStrings: string[] = [];
  for await (const chunk of archive.readElementChunks(findPartPath('sharedStrings'), 'si')) {
    for (const { content } of iterateElements(chunk, 'si')) sharedStrings.push(extractString(content));
  }
  const formats = parseStyleFormats(await archive.readText(findPartPath('styles')));
  return { sheets, sharedStrings, formats, countsFrom1904: /date1904=["'](1|true)/.test(book) };
}
