import { InputError, type Fix, type Notice } from '../base/notice';
import { listDistinctValues, findColumn, formatShortList, formatColumnValue } from '../design/columns';
import type { DesignChange, DesignSpec } from '../design/design-spec';
import { describeInvalidValues } from '../design/select-rows';
import { quoteExcerpt } from '../table/notices/message-parts';
import type { Column } from '../table/table';
import type { Family, ResponseData } from './family';
import { createFamilyFix } from './family-fix';

/** The classes of a response whose kind is `proportion`. */
export const OUTCOMES: readonly [string, string] = ['failure', 'success'];

function createSingleClassError(
  response: Column,
  description: string,
  fixes: Fix<DesignChange>[] = [],
): InputError {
  const message = `${response.name} ${description} in every row used, so there is only one class. A logistic model needs rows of both classes.`;
  return new InputError('single-class', message, fixes);
}

function checkCounts(response: Column, trials: Column, rows: Int32Array | null): void {
  let successes = 0;
  let failures = 0;
  const isValid = (count: number, row: number): boolean => {
    successes += count;
    failures += trials.values[row] - count;
    return Number.isInteger(count) && count >= 0 && count <= trials.values[row];
  };
  const error = describeInvalidValues(response, rows, isValid);
  if (error) {
    const message = `Successes must be whole numbers from 0 up to ${trials.name}, but ${error}. For shares of successes, give ${trials.name} as the weights.`;
    throw new InputError<DesignChange>('bad-successes', message, [
      {
        label: `Use ${trials.name} as weights`,
        change: { model: { trials: undefined, weights: trials.name } },
      },
    ]);
  }
  if (successes === 0 || failures === 0)
    throw createSingleClassError(response, successes === 0 ? 'is 0' : `equals ${trials.name}`);
}

/** Null where the response is a proportion. */
function findClassLabels(
  response: Column,
  spec: DesignSpec,
  rows: Int32Array | null,
): [string, string] | null {
  const values = listDistinctValues(response, rows, 3);
  const isFraction = (value: number): boolean => value >= 0 && value <= 1;
  const mayBeFractions = spec.weights !== undefined && values.some((value) => !Number.isInteger(value));
  if (mayBeFractions && !describeInvalidValues(response, rows, isFraction)) return null;

  const labels = values.map((value) => formatColumnValue(response, value));
  if (labels.length === 2) return [labels[0], labels[1]];
  if (labels.length === 1) throw createSingleClassError(response, `is ${labels[0]}`);
  if (response.kind === 'label' && response.levels && labels.every((label) => /\d/.test(label))) {
    throw new InputError(
      'response-is-text',
      `The response was read as text, because cells such as ${quoteExcerpt(labels[0])} are not plain numbers. Remove the brackets, quotes or other marks around the numbers, put commas, tabs or spaces between them, or choose another response.`,
    );
  }
  const all = listDistinctValues(response, rows, 21).map((value) => formatColumnValue(response, value));
  const found =
    all.length > 20 ? 'more than 20 different values' : `${all.length} classes (${formatShortList(all)})`;
  const advice = response.levels
    ? 'Fit a multinomial model, choose another response, or keep only two of its classes.'
    : 'For a measurement, fit a linear model. For counts of successes, name the column of trials.';
  throw new InputError<{ model: { family: string } }>(
    'too-many-classes',
    `A logistic model needs exactly two classes, but ${response.name} has ${found}. ${advice}`,
    [
      ...(response.levels ? [] : [createFamilyFix('linear')]),
      ...(all.length > 20 ? [] : [createFamilyFix('multinomial')]),
    ],
  );
}

/** Validates a response of two classes, or of successes out of trials, and finds the modelled class. */
export function encodeClasses({
  table,
  response,
  spec,
  rows,
}: ResponseData): ReturnType<Family['encodeResponse']> {
  if (spec.trials !== undefined) checkCounts(response, findColumn(table, spec.trials), rows);
  const labels = spec.trials === undefined ? findClassLabels(response, spec, rows) : null;
  const responseKind = labels ? 'binary' : 'proportion';
  const [earlier, later] = labels ?? OUTCOMES;
  const classes: [string, string] = spec.swapClasses ? [later, earlier] : [earlier, later];
  if (classes.join() === '0,1' || (spec.trials !== undefined && !spec.swapClasses))
    return { responseKind, classes, notices: [] };

  const notice: Notice<DesignChange> = {
    code: 'modelled-class',
    severity: 'info',
    message: `The model gives the probability that ${response.name} is ${classes[1]} rather than ${classes[0]}.`,
    fixes: [{ label: `Model ${classes[0]} instead`, change: { model: { swapClasses: !spec.swapClasses } } }],
  };
  return { responseKind, classes, notices: [notice] };
}
