/**
 * The commonest numbers that are not bare, such as 42%, $1,200.50 and 1 234,5. The host reads any text that is
 * not taken here, so this may reject what cells/number.ts accepts, but must never accept more.
 */
import { readNumber } from './decimal.assembly';
import { isDigit, textEnd, textStart } from './fields.assembly';

/** A column's number format: its decimal mark, kind of affix, whether a grouped number was met, affix length and affix. */
export const FORMAT_BYTES: usize = 8;

/** In the order of `affixKinds` in scanner.ts. */
const enum Affix {
  Unit,
  Currency,
  Percent,
}

const MAX_LENGTH: usize = 48;
const digitBuffer = memory.data(64);

function getSpaceLength(position: usize): usize {
  if (load<u8>(position) === 32) return 1;
  if (load<u16>(position) === 0xa0c2) return 2;
  return (load<u32>(position) & 0xffffff) === 0xaf80e2 ? 3 : 0;
}

function getAffixLength(position: usize, format: usize): usize {
  const length = <usize>load<u8>(format, 3);
  return length > 0 && (load<u32>(position) ^ load<u32>(format, 4)) << (32 - 8 * <u32>length) === 0 ? length : 0;
}

/** Stores the latest field in `cell`, if it is such a number. */
export function readFormatted(format: usize, cell: usize): bool {
  const mark = <u32>load<u8>(format);
  const kind = <i32>load<u8>(format, 1);
  if (mark === 0 || textEnd - textStart > MAX_LENGTH) return false;
  let position = textStart;
  let out = digitBuffer;
  if (load<u8>(position) === 45) store<u8>(out++, load<u8>(position++));
  let affix = kind === Affix.Currency ? getAffixLength(position, format) : 0;
  position += affix;

  const integer = position;
  while (isDigit(position)) store<u8>(out++, load<u8>(position++));
  if (position === integer) return false;
  const group = <u32>load<u8>(position);
  // A comma goes with a decimal point, and a point with a decimal comma.
  const groupMarkLength = group === (mark ^ 2) || group === 39 ? 1 : getSpaceLength(position);
  const integerEnd = position;
  if (groupMarkLength > 0 && position - integer <= 3 && load<u8>(integer) !== 48) {
    while (position + groupMarkLength + 3 <= textEnd && load<u8>(position) === group && isDigit(position + groupMarkLength)) {
      if (!isDigit(position + groupMarkLength + 1) || !isDigit(position + groupMarkLength + 2) || (groupMarkLength > 1 && getSpaceLength(position) !== groupMarkLength)) return false;
      store<u32>(out, load<u32>(position + groupMarkLength));
      out += 3;
      position += groupMarkLength + 3;
    }
  }
  const isGrouped = position > integerEnd;
  if (position < textEnd && load<u8>(position) === mark && isDigit(position + 1)) {
    do store<u8>(out++, load<u8>(position++));
    while (isDigit(position));
  }

  if (position < textEnd && affix === 0) {
    const space = getSpaceLength(position);
    affix = getAffixLength(position + space, format);
    if (affix === 0 || (space === 0 && kind === Affix.Unit)) return false;
    position += space + affix;
  }
  if (position !== textEnd || (kind === Affix.Percent && affix === 0)) return false;
  if (isGrouped && load<u8>(format, 2) === 0) {
    // The host is to see the first of them.
    store<u8>(format, 1, 2);
    return false;
  }
  store<u32>(out, kind === Affix.Percent ? 0x322d65 : 0); // "e-2"
  return readNumber(digitBuffer, mark, cell, true) !== 0;
}
