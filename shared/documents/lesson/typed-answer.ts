import { readWrittenNumber, spaceUnit } from '../../table/cells/number';
import type { Tolerance } from './question';

/** Covers the rounding of `value − expected`, so that an answer exactly at the tolerance is accepted. */
const ROUNDING_TOLERANCE = 1e-12;

/** "θ₁ = ", "[1] ", "≈" */
const LABEL = /^(?:[^=≈<>]*[=≈]|\[1\]|~)\s*/;
/** "×10^-3", " x 10**(-3)", "·10⁻³" */
const POWER_OF_TEN = /(^|\s*[×x*·⋅]\s*)10\s*(?:(?:\^|\*\*)\s*[({]?([-+−–]?\d+)[)}]?|([⁺⁻]?[⁰¹²³⁴-⁹]+))/i;
/** " m per year". A word that multiplies the number is not a unit. */
const UNIT = /\s+(?!e$|k$|(?:hundred|thousand|million|billion|trillion|per ?cent)\b)[\p{L}°][\p{L}²³°/ ]*$/iu;

/**
 * The numbers that a typed answer can mean, the likeliest first: "1,500" is 1500 or 1.5. Empty if it is not a number.
 * "85%" is 0.85; unless `isFraction` it is also 85, since the response may be measured in percent.
 */
export function parseAnswer(text: string, isFraction = false): number[] {
  const written = spaceUnit(text.trim().replace(/\.$/, ''))
    .replace(LABEL, '')
    .replace(
      POWER_OF_TEN,
      (_, times, power, superscript) => `${times ? '' : 1}e${(power ?? superscript).normalize('NFKC')}`,
    )
    .replace(UNIT, '')
    .replace(/^([-+−–])\s+/, '$1');
  const parseNumber = (part: string): number[] =>
    (part.includes(',') ? (['point', 'comma'] as const) : (['point'] as const)).flatMap(
      (mark) => readWrittenNumber(part.trim(), mark)?.value ?? [],
    );
  const parts = written.split('/');
  if (parts.length === 2)
    return [parseNumber(parts[0])[0] / parseNumber(parts[1])[0]].filter(Number.isFinite);
  const values = parseNumber(written);
  return isFraction || !written.endsWith('%') ? values : [...values, ...parseNumber(written.slice(0, -1))];
}

/** The largest accepted distance from `expected`. */
export const getAbsoluteTolerance = ({ kind, value }: Tolerance, expected: number): number =>
  kind === 'absolute' ? value : value * Math.abs(expected);

export const isWithinTolerance = (value: number, expected: number, tolerance: Tolerance): boolean =>
  Number.isFinite(expected) &&
  Math.abs(value - expected) <=
    getAbsoluteTolerance(tolerance, expected) + ROUNDING_TOLERANCE * Math.abs(expected);
