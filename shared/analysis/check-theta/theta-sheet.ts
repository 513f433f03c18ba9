/** A CSV file of students and the θ that each reported, as a spreadsheet or an online form saves it. */
import { InputError } from '../../base/notice';
import { type RawRecord, splitRecords } from '../../table/scanner/scanner';

export interface ThetaEntry {
  student: string;
  /** The text of its cells, in the order of the terms. */
  theta: string;
}

/** In order of precedence. */
const STUDENT_HEADINGS = [/^student$/i, /student/i, /(\b|_)id\b/i, /name|e-?mail/i];
const THETA_HEADING = /theta|θ/i;
/** A title, or Excel's "sep=;", may precede the header. */
const MAX_HEADER_INDEX = 10;

interface SheetLayout {
  header: RawRecord;
  rows: RawRecord[];
  studentIndex: number;
}

function findLayout(records: RawRecord[]): SheetLayout | [] {
  for (const [index, header] of records.slice(0, MAX_HEADER_INDEX).entries()) {
    if (header.fields.filter(Boolean).length < 2) continue;
    for (const pattern of STUDENT_HEADINGS) {
      const studentIndex = header.fields.findIndex((text) => pattern.test(text) && !THETA_HEADING.test(text));
      if (studentIndex >= 0) return { header, rows: records.slice(index + 1), studentIndex };
    }
  }
  return [];
}

/**
 * The columns named after θ, in the order of their subscripts, each with the unnamed columns that follow it.
 * If there are none, every column but the student's.
 */
function listThetaIndices(headings: string[], studentIndex: number): number[] {
  const getHeading = (index: number): string => headings.slice(0, index + 1).findLast(Boolean) ?? '';
  const getSubscript = (index: number): number =>
    Number(/(?:theta|θ)\D{0,2}(\d+)/i.exec(getHeading(index).normalize('NFKC'))?.[1] ?? 0);
  const indices = [...headings.keys()].filter((index) => index !== studentIndex);
  const named = indices.filter((index) => THETA_HEADING.test(getHeading(index)));
  return named.length > 0
    ? named.sort((first, second) => getSubscript(first) - getSubscript(second))
    : indices;
}

/** `name` is the file's, for the error. The separator is the one that yields the earliest header. */
export function parseThetaSheet(text: string, name: string): ThetaEntry[] {
  const bytes = new TextEncoder().encode(text);
  const [layout] = (['tab', 'semicolon', 'comma'] as const)
    .flatMap((separator) => findLayout(splitRecords(bytes, { separator, comments: false })))
    .sort((first, second) => first.header.line - second.header.line);
  if (!layout) {
    const message = `${name} must be a CSV file whose first row names the columns student and theta, or student, theta0, theta1 and so on.`;
    throw new InputError('bad-answers', message);
  }
  const { header, rows, studentIndex } = layout;
  const thetaIndices = listThetaIndices(header.fields, studentIndex);
  const lastIndex = Math.max(...thetaIndices);
  const entries = rows
    .filter(({ fields }) => fields.some(Boolean))
    .map(({ fields }) => {
      // A θ with unquoted separators spills into surplus fields, and displaces the columns after it.
      const end = lastIndex + 1 + Math.max(0, fields.length - header.fields.length);
      const lastCell = fields.slice(lastIndex, end).filter(Boolean).join('; ');
      const cells = fields.toSpliced(lastIndex, end - lastIndex, lastCell);
      const theta = thetaIndices.flatMap((index) => cells[index] || []).join('; ');
      return { student: cells[studentIndex] ?? '', theta };
    });
  if (entries.length === 0) throw new InputError('bad-answers', `${name} has no rows below its header.`);
  return entries;
}
