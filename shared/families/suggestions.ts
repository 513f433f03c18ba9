/** Which families suit a response, for the window's chooser. */
import type { FamilyName } from './registry';

export interface ResponseOutline {
  isText: boolean;
  /** Counted only until there are more than `MAX_CLASS_COUNT`. */
  distinctCount: number;
  isInteger: boolean;
  minimum: number;
}

/** Numbers with more distinct values than this are not taken for codes of classes. */
export const MAX_CLASS_COUNT = 10;

const isCount = ({ isText, isInteger, minimum, distinctCount }: ResponseOutline): boolean =>
  !isText && isInteger && minimum >= 0 && distinctCount > 2;
const isMeasurement = ({ isText, distinctCount }: ResponseOutline): boolean => !isText && distinctCount > 2;
const isPositive = (outline: ResponseOutline): boolean =>
  isMeasurement(outline) && outline.minimum > 0 && !outline.isInteger;
const hasSeveralClasses = ({ isText, isInteger, distinctCount }: ResponseOutline): boolean =>
  distinctCount > 2 && (isText || (isInteger && distinctCount <= MAX_CLASS_COUNT));

export const familyUses: Record<FamilyName, { use: string; suits(outline: ResponseOutline): boolean }> = {
  linear: { use: 'a measurement', suits: isMeasurement },
  huber: { use: 'a measurement with outliers', suits: isMeasurement },
  logistic: { use: 'two classes, or proportions', suits: ({ distinctCount }) => distinctCount === 2 },
  poisson: { use: 'counts', suits: isCount },
  'negative-binomial': { use: 'counts that vary more', suits: isCount },
  gamma: { use: 'positive, skewed amounts', suits: isPositive },
  'inverse-gaussian': { use: 'positive amounts with a long tail', suits: isPositive },
  multinomial: { use: 'several classes', suits: hasSeveralClasses },
  'one-vs-all': { use: 'several classes, each against the rest', suits: hasSeveralClasses },
  ordinal: { use: 'ordered levels', suits: hasSeveralClasses },
};
