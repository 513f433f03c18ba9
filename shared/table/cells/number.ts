export type DecimalMark = 'point' | 'comma';

export interface WrittenNumber {
  value: number;
  /** A percent sign, currency or unit, or ''. A percentage's `value` is already a fraction. */
  affix: string;
  /** Whether it has separators between its thousands. */
  grouped: boolean;
}

const CURRENCY = '(?:US|[ACR])?[$€£¥₹₩₽]|CHF|EUR|USD|GBP|kr\\.?|zł';
const UNIT = '[kcmµ]?m[²³23]?|[kmµ]?g|m?[lL]|m?s|min|h|°[CF]?|lbs?|ft|in|k?Wh?|k?Hz|k?Pa|m?V|mph|km/h|m/s';
const SPACES = ' \u00a0\u202f\u2009';

function createNumberPattern(mark: string, groupMark: string): RegExp {
  // The middle groups may have two digits, as in India's 12,34,567.
  const grouped = `[1-9]\\d{0,2}([${groupMark}'’${SPACES}])(?:\\d{2,3}\\5)*\\d{3}`;
  return new RegExp(
    `^([-+]?)(?:(${CURRENCY})[${SPACES}]?([-+]?))?(${grouped}|\\d*)(?:[${mark}](\\d*))?` +
      `(?:[eEdD]([-+]?\\d{1,6}))?(?:[${SPACES}]?(%|${CURRENCY})|[${SPACES}](${UNIT}))?$`,
  );
}

const NONSTANDARD_FORM = /^\(|-$|[−–\uff01-\uff5e\p{Cf}]/u;

/** Replaces the invisible marks of web pages, full-width characters and dashes, and the (5) and 5- of accountants. */
const normalizeNumberText = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(/[\uff01-\uff5e]/g, (character) => character.normalize('NFKC'))
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2');

const numberPatterns: Partial<Record<DecimalMark, RegExp>> = {};

/** Reads a trimmed cell under one convention, correctly rounded. Null if it is no finite number there. */
export function readWrittenNumber(text: string, decimal: DecimalMark): WrittenNumber | null {
  if (text.length > 2000) return null;
  const pattern = (numberPatterns[decimal] ??=
    decimal === 'point' ? createNumberPattern('.', ',') : createNumberPattern(',', '.'));
  const match = pattern.exec(NONSTANDARD_FORM.test(text) ? normalizeNumberText(text) : text);
  if (!match) return null;

  const [, sign, prefix, innerSign, integerPart, group, fraction, exponent, suffix, unit] = match;
  if (
    (!integerPart && !fraction) ||
    (sign && innerSign) ||
    (group && exponent) ||
    (decimal === 'comma' && fraction === '')
  )
    return null;
  const digits = group ? integerPart.replaceAll(group, '') : integerPart;
  const power = Number(exponent ?? 0) - (suffix === '%' ? 2 : 0);
  const value = Number(`${sign || innerSign || ''}${digits}.${fraction || 0}e${power}`);
  return Number.isFinite(value) ? { value, affix: suffix ?? unit ?? prefix ?? '', grouped: !!group } : null;
}

/** Not s, since 1990s and 20s are decades. */
const JOINED_UNIT = new RegExp(`(?<=\\d)(?!s$)(${UNIT})$`);

/** "70kg" as "70 kg". Alone such a cell is no number: 400m may be a name, and 2m two million. */
export const spaceUnit = (text: string): string => text.replace(JOINED_UNIT, ' $1');

export const isInfinityText = (text: string): boolean =>
  /^[-+−]?(inf|infinity|∞|1\.#inf|\d+\.?\d*e\+?\d{3,})$/i.test(text);

export const isCurrency = (affix: string): boolean =>
  readWrittenNumber(`${affix}1`, 'point')?.affix === affix;
