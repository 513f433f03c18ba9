import { formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import { parseTypedNumber } from '../../table/cells/parse-typed-number';

export interface EnteredValue {
  /** NaN for a typed NaN or Inf. */
  value: number;
  /** The place value of the last digit entered. */
  unit: number;
}

/** The metadata printed after the values of a pandas Series or a NumPy array. */
const TYPE_ANNOTATIONS = /^\s*(?:Name|Length|dtype): .*$|dtype=\w+/gm;
/** The labels and brackets that MATLAB, Octave, NumPy, R and print statements add to the numbers. */
const DECORATION_PATTERNS = [
  /Columns? \d+(?: (?:through|and) \d+)?:?/g,
  // "theta(1) =", "theta 0:", "(w,b) found by descent:", "Theta after 1500 steps:"
  /(?<![\p{L}\p{N}.])(?!(?:nan|inf|na)\b)\p{L}[\p{L}\p{N}_]*(?:(?:, ?|\)? (?:\d+ )?)\p{L}[\p{L}\p{N}_]*){0,12}(?: \d+|\([\d, ]+\)|\[\d+\])?\s*[=:]/giu,
  // "array(", "np.float64("
  /\b[a-z][\w.]*\(/gi,
  // R's indices: "[1]", "[1,]", "[,1]"
  /^\s*\[\d+\](?=\s+[-+\d.NI])|\[\d+,\]|\[,\d+\]/gm,
  /[[\](){}]/g,
];
/** MATLAB prints large and small vectors under a common factor, "1.0e+05 *". */
const COMMON_FACTOR = /^\s*(1(?:\.0*)?e[+-]\d+)\s*\*/i;
const OVERFLOW = /^[-+−]?(na|nan|inf|infinity)$/i;
/** The weights w are named before the intercept b. */
const INTERCEPT_LAST = /\bw(?:\d*|_\w+|eights)\b[^]*\b(?:b(?:_\w+)?|bias)\b[^=:]*[=:]/i;

const isNumber = (token: string): boolean => OVERFLOW.test(token) || parseTypedNumber(token) !== null;

/** Removes the names of an R vector or matrix and the index of a pandas object, where `text` is one. */
function removeNames(text: string): string {
  const lines = text.split('\n').flatMap((line) => (line.trim() ? [line.trim().split(/\s+/)] : []));
  // A column: each line has a name or an index and then a value, below at most one heading.
  const isRow = (tokens: string[], index: number): boolean =>
    tokens.length > 1 &&
    isNumber(tokens.at(-1)!) &&
    (tokens.length === 2 && /^\d+$/.test(tokens[0])
      ? Number(tokens[0]) === index
      : /^\(?\p{L}/u.test(tokens[0]) && !isNumber(tokens[0]) && !/[=:]$/.test(tokens.at(-2)!));
  const rows = [lines, lines.slice(1)].find(
    (rows, skipped) => rows.length > 1 && rows.every(isRow) && (!skipped || lines[0].length === 1),
  );
  if (rows) return rows.map((tokens) => tokens.at(-1)).join(' ');
  // A row: each line of names is above a line of values.
  const isHeading = (tokens: string[], index: number): boolean =>
    !tokens.some((token) => isNumber(token) || /[=:]$/.test(token)) &&
    lines[index + 1]?.every(
      (token, position) => isNumber(token) || (position === 0 && /^\[\d+,]$/.test(token)),
    );
  return lines.flatMap((tokens, index) => (isHeading(tokens, index) ? [] : [tokens.join(' ')])).join('\n');
}

function parseValue(token: string, factor: number): EnteredValue {
  if (OVERFLOW.test(token)) return { value: NaN, unit: NaN };
  const value = parseTypedNumber(token) ?? NaN;
  if (!Number.isFinite(value)) throw new InputError('bad-theta', `“${token}” is not a number.`);
  const [, decimals = '', exponent = '0'] = /(?:\.(\d*))?(?:[ed]([-+−]?\d+))?$/i.exec(token)!;
  return {
    value: value * factor,
    unit: factor * 10 ** (Number(exponent.replace('−', '-')) - decimals.length),
  };
}

/**
 * Parses an entered or pasted list of numbers, and returns the intercept first. A comma is a separator, unless only
 * parsing it as part of a number gives one of the expected `lengths`.
 */
export function parseEnteredTheta(text: string, lengths: number[]): EnteredValue[] {
  const unnamed = removeNames(text.replace(TYPE_ANNOTATIONS, ''));
  const stripped = DECORATION_PATTERNS.reduce((rest, pattern) => rest.replace(pattern, ' '), unnamed);
  const [prefix, factor] = COMMON_FACTOR.exec(stripped) ?? ['', '1'];
  const splitTokens = (separators: RegExp): string[] =>
    stripped.slice(prefix.length).split(separators).filter(Boolean);
  const tokensWithCommas = splitTokens(/,?\s[\s;]*|;/).map((token) =>
    stripped.includes('.') ? token : token.replace(',', '.'),
  );
  const tokenisations = [splitTokens(/[\s,;]+/), tokensWithCommas];
  const tokens = lengths
    .flatMap((length) => tokenisations.filter((tokenisation) => tokenisation.length === length))
    .at(0);
  const values = (tokens ?? tokenisations[0]).map((token) => parseValue(token, Number(factor)));
  if (!tokens) {
    const counts = `${formatQuantity(lengths[0], 'value')}, one for each term, but ${values.length}`;
    throw new InputError('bad-theta', `θ needs ${counts} ${values.length === 1 ? 'was' : 'were'} given.`);
  }
  // Octave and NumPy print a zero without the decimals that its neighbours have.
  const finestUnit = Math.min(...values.map(({ unit }) => unit));
  const entered = values.map(({ value, unit }) => ({ value, unit: value === 0 ? finestUnit : unit }));
  return INTERCEPT_LAST.test(unnamed) ? [entered.at(-1)!, ...entered.slice(0, -1)] : entered;
}

/** Parses exactly `size` finite values. */
export function parseTheta(text: string, size: number): number[] {
  const theta = parseEnteredTheta(text, [size]).map(({ value }) => value);
  if (!theta.every(Number.isFinite)) throw new InputError('bad-theta', 'Every value of θ must be finite.');
  return theta;
}
