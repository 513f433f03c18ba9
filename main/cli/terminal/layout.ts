/** Plain text for a person to read: tables, labelled lines and paragraphs. */
import { sanitiseLine } from './sanitise';

const LINE_WIDTH = 100;
const COLUMN_SEPARATOR = '   ';

/** How many cells of a terminal the text takes: accents take none, and East Asian characters and emoji two. */
function getDisplayWidth(text: string): number {
  const narrow = text.replace(/[\u0300-\u036f]|[\u200b-\u200d]|[\ufe00-\ufe0f]/g, '');
  return narrow.replace(/[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g, '  ').length;
}

const getMaxWidth = (texts: string[]): number =>
  texts.reduce((width, text) => Math.max(width, getDisplayWidth(text)), 0);
const createPadding = (text: string, width: number): string =>
  ' '.repeat(Math.max(0, width - getDisplayWidth(text)));

/** Aligns numbers on their decimal points. */
function alignPoints(numbers: string[]): string[] {
  const integerParts = numbers.map((text) => /^[^.e]*/.exec(text)![0]);
  const integerWidth = getMaxWidth(integerParts);
  const indented = numbers.map((text, i) => createPadding(integerParts[i], integerWidth) + text);
  const width = getMaxWidth(indented);
  return indented.map((text) => text + createPadding(text, width));
}

export interface TerminalColumn {
  heading: string;
  align: 'left' | 'right' | 'point';
  cells: string[];
}

export function formatTextTable(columns: TerminalColumn[]): string {
  const padded = columns.map(({ heading, align, cells }) => {
    const texts = [heading, ...(align === 'point' ? alignPoints(cells) : cells)].map(sanitiseLine);
    const width = getMaxWidth(texts);
    const [header, ...body] = texts.map((text) =>
      align === 'left' ? text + createPadding(text, width) : createPadding(text, width) + text,
    );
    return [header, '─'.repeat(width), ...body];
  });
  return padded[0]
    .map(
      (_, row) =>
        `${padded
          .map((cells) => cells[row])
          .join(COLUMN_SEPARATOR)
          .trimEnd()}\n`,
    )
    .join('');
}

/** Wraps at spaces. `lead` starts the first line, and the others are indented to match. */
export function formatParagraph(
  text: string,
  prefix = '',
  width = Math.min(LINE_WIDTH, process.stdout.columns || LINE_WIDTH),
): string {
  const availableWidth = Math.max(30, width - getDisplayWidth(prefix));
  const lines: string[] = [];
  for (const word of sanitiseLine(text).split(' ')) {
    if (lines.length > 0 && getDisplayWidth(lines.at(-1)!) + 1 + getDisplayWidth(word) <= availableWidth)
      lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines
    .map((line, i) => `${i === 0 ? prefix : createPadding('', getDisplayWidth(prefix))}${line}\n`)
    .join('');
}

export function formatLabelledLines(lines: [label: string, text: string][]): string {
  const width = getMaxWidth(lines.map(([label]) => sanitiseLine(label)));
  return lines
    .map(([label, text]) =>
      formatParagraph(
        text,
        sanitiseLine(label) + createPadding(sanitiseLine(label), width) + COLUMN_SEPARATOR,
      ),
    )
    .join('');
}

/** Joins the non-empty blocks with blank lines. */
export const joinBlocks = (...blocks: (string | false | null | undefined)[]): string =>
  blocks.filter(Boolean).join('\n');

/** Replaces U+2212 with the ASCII minus sign, so that the number can be pasted into a program. */
export const replaceMinusSign = (formatted: string): string => formatted.replaceAll('−', '-');
