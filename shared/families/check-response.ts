import { type Fix, InputError } from '../base/notice';
import { describeInvalidValues } from '../design/select-rows';
import type { Family } from './family';
import { createFamilyFix } from './family-fix';

/** @param subject such as "A Poisson model". */
export const createCountEncoder =
  (subject: string): Family['encodeResponse'] =>
  ({ response, rows }) => {
    let [total, minimum] = [0, Infinity];
    const isCount = (value: number): boolean => {
      total += value;
      if (value < minimum) minimum = value;
      return Number.isSafeInteger(value) && value >= 0;
    };
    const error = describeInvalidValues(response, rows, isCount);
    if (error) {
      const message = `${subject} needs counts, which are whole numbers of zero or more, but ${error}. For a rate, fit the count, with its exposure as an offset.`;
      const fixes: Fix[] = [createFamilyFix('linear'), ...(minimum > 0 ? [createFamilyFix('gamma')] : [])];
      throw new InputError('bad-counts', message, response.levels ? [] : fixes);
    }
    if (total === 0)
      throw new InputError(
        'bad-counts',
        `${response.name} is 0 in every row used. ${subject} needs a count above 0.`,
      );
    return { responseKind: 'count', notices: [] };
  };

export const createPositiveEncoder =
  (subject: string): Family['encodeResponse'] =>
  ({ response, rows }) => {
    const error = describeInvalidValues(response, rows, (value) => value > 0);
    if (!error) return { responseKind: 'continuous', notices: [] };
    const message = `${subject} needs a response above 0, but ${error}.`;
    throw new InputError(
      'response-out-of-range',
      message,
      response.levels ? [] : [createFamilyFix('linear')],
    );
  };
