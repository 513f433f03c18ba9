/** `compact` is 20240131, and `serial` a spreadsheet's count of days. The others read ISO 8601 too. */
export type DateOrder = 'dmy' | 'mdy' | 'compact' | 'serial';

const MS_PER_DAY = 86_400_000;
export const SERIAL_OF_1970 = 25_569;
const MONTHS = 'january february march april may june july august september october november december';
const SIMPLE_ISO = /^\d{4}-\d\d-\d\d(?:[T ][0-2]\d:[0-5]\d:[0-5]\dZ?)?$/;
const TIME = /[T ,]+(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?$/i;

function parseMonth(word: string): number {
  return MONTHS.split(' ').findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}

/** Spreadsheets put two-digit years between 1930 and 2029. */
const expandYear = (year: string): number =>
  Number(year) + (year.length > 2 ? 0 : Number(year) < 30 ? 2000 : 1900);

function parseDateParts(text: string, order: DateOrder): number[] | null {
  let match = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text);
  if (match) return [Number(match[1]), Number(match[3]), Number(match[4])];
  if ((match = /^([12]\d{3})-(\d\d)$/.exec(text))) return [Number(match[1]), Number(match[2]), 1];
  if ((match = /^(\d\d?)\/([12]\d{3})$/.exec(text))) return [Number(match[2]), Number(match[1]), 1];
  if ((match = /^([a-z]{3})-(\d\d)$/i.exec(text))) return [expandYear(match[2]), parseMonth(match[1]), 1];
  if ((match = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/.exec(text))) {
    const [day, month] = order === 'dmy' || match[2] === '.' ? [match[1], match[3]] : [match[3], match[1]];
    return [expandYear(match[4]), Number(month), Number(day)];
  }
  if ((match = /^(\d\d?)(?:st|nd|rd|th|\.)?[- ]?([a-z]{3,9})\.?,?[- ]?(\d{4}|\d\d)$/i.exec(text))) {
    return [expandYear(match[3]), parseMonth(match[2]), Number(match[1])];
  }
  if ((match = /^([a-z]{3,9})\.?[- ](?:(\d\d?)(?:st|nd|rd|th)?,? )?(\d{4})$/i.exec(text))) {
    return [Number(match[3]), parseMonth(match[1]), Number(match[2] ?? 1)];
  }
  return null;
}

function parseTimeOfDay(time: RegExpExecArray): number {
  const [, hour, minute, second = '0', meridiem, zoneSign, zoneHours = 0, zoneMinutes = 0] = time;
  const hours = meridiem ? (Number(hour) % 12) + (meridiem.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  if (hours > 24 || Number(minute) > 59) return NaN;
  const zone = (zoneSign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hours * 60 + Number(minute) - zone) * 60 + Number(second.replace(',', '.'))) * 1000;
}

function computeEpochDays(year: number, month: number, day: number, milliseconds: number): number | null {
  const midnight = Date.UTC(year, month - 1, day);
  const exists =
    year >= 100 &&
    month >= 1 &&
    month <= 12 &&
    day >= 1 &&
    (day <= 28 || midnight < Date.UTC(year, month, 1));
  return exists && !Number.isNaN(milliseconds) ? (midnight + milliseconds) / MS_PER_DAY : null;
}

/** Large files hold a different timestamp in every row, nearly always in this form. */
function readSimpleIso(text: string): number | null {
  const readTwoDigits = (index: number): number =>
    index < text.length - 1 ? 10 * text.charCodeAt(index) + text.charCodeAt(index + 1) - 528 : 0;
  return computeEpochDays(
    100 * readTwoDigits(0) + readTwoDigits(2),
    readTwoDigits(5),
    readTwoDigits(8),
    1000 * (3600 * readTwoDigits(11) + 60 * readTwoDigits(14) + readTwoDigits(17)),
  );
}

/** Days since 1970-01-01, or null. A time without a zone is read as UTC. */
export function readDate(text: string, order: DateOrder): number | null {
  if (order === 'serial') return /^[3-5]\d{4}(\.\d+)?$/.test(text) ? Number(text) - SERIAL_OF_1970 : null;
  if (order === 'compact')
    return /^[12]\d{7}$/.test(text) ? readDate(text.replace(/(....)(..)/, '$1-$2-'), 'dmy') : null;
  if (SIMPLE_ISO.test(text)) return readSimpleIso(text);
  if (text.length < 6 || text.length > 48) return null;
  const time = text.length > 10 ? TIME.exec(text) : null;
  const parts = parseDateParts(time ? text.slice(0, time.index) : text, order);
  return parts && computeEpochDays(parts[0], parts[1], parts[2], time ? parseTimeOfDay(time) : 0);
}

/** ISO 8601, with as much of the time as is not zero. */
export function formatIsoDate(days: number): string {
  const date = new Date(Math.round(days * MS_PER_DAY));
  if (Number.isNaN(date.getTime())) return String(days);
  return date
    .toISOString()
    .replace(/(T00:00:00)?(\.000)?Z$/, (all, day, zeroMilliseconds) =>
      day && !zeroMilliseconds ? all.slice(0, -1) : '',
    );
}

export const isTimeOfDay = (text: string): boolean => /^\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$/i.test(text);
