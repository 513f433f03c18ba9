import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError, type Notice } from '../../base/notice';
import { formatColumnValue, formatShortList, listDistinctValues } from '../../design/columns';
import type { DesignChange } from '../../design/design-spec';
import { binomial } from '../binomial';
import type { Family, ResponseData } from '../family';
import { createFamilyFix } from '../family-fix';
import type { ClassLoss } from './class-loss';

/** The values of the response in the rows used, ascending. Throws unless they are 2 to `limits.classes` classes. */
function listClassValues({ response, rows }: ResponseData): number[] {
  const values = listDistinctValues(response, rows, limits.classes + 1);
  if (values.length < 2) {
    const message = `${response.name} is ${formatColumnValue(response, values[0])} in every row used, so there is only one class. This model needs rows of at least two.`;
    throw new InputError('single-class', message);
  }
  if (values.length > limits.classes) {
    const advice = response.levels
      ? 'Merge some of them, or choose another response.'
      : 'For a measurement, fit a linear model.';
    const message = `${response.name} has more than ${limits.classes} different values, which is the limit on classes. ${advice}`;
    throw new InputError('too-many-classes', message, response.levels ? [] : [createFamilyFix('linear')]);
  }
  return values;
}

function listSingleRowNotices({ response, rows, spec }: ResponseData, values: number[]): Notice<never>[] {
  const seen = new Set<number>();
  const singletons = new Set(values);
  const rowCount = (rows ?? response.values).length;
  for (let index = 0; index < rowCount && singletons.size > 0; index++) {
    const value = response.values[rows ? rows[index] : index];
    if (seen.has(value)) singletons.delete(value);
    seen.add(value);
  }
  // A weighted row may stand for many cases.
  if (singletons.size === 0 || spec.weights !== undefined) return [];
  const labels = [...singletons].map((value) => formatColumnValue(response, value));
  const subject =
    labels.length === 1 ? `The class ${labels[0]} has` : `The classes ${formatShortList(labels)} each have`;
  const message = `${subject} only one row of the ${formatCount(rowCount)}, which says little about a class and leaves none to validate it. Check for a misspelling, merge it with another class, or exclude the row.`;
  return [{ code: 'class-of-one-row', severity: 'warning', message }];
}

function encodeClassLevels(data: ResponseData, { coding }: ClassLoss): ReturnType<Family['encodeResponse']> {
  const { response, spec } = data;
  if (spec.offset !== undefined) {
    throw new InputError<DesignChange>(
      'offset-with-classes',
      'An offset is added to one linear predictor, and a model of several classes has several.',
      [{ label: 'Fit without the offset', change: { model: { offset: undefined } } }],
    );
  }
  if (coding === 'cumulative' && !spec.intercept) {
    throw new InputError<DesignChange>(
      'needs-intercept',
      'The thresholds of an ordinal model are its intercepts, so they cannot be left out.',
      [{ label: 'Include the intercept', change: { model: { intercept: true } } }],
    );
  }
  const values = listClassValues(data);
  const labels = values.map((value) => formatColumnValue(response, value));
  const notices: Notice<DesignChange>[] = listSingleRowNotices(data, values);
  if (coding === 'cumulative') {
    const isAlphabetical = labels.every(
      (label, k) => k === 0 || labels[k - 1].toLowerCase() < label.toLowerCase(),
    );
    const isDoubtful = isAlphabetical && labels.length > 2 && !labels.every((label) => /\d/.test(label));
    const advice = isDoubtful
      ? ' That is alphabetical. If it is not their true order, reorder the column’s levels.'
      : '';
    const message = `The classes of ${response.name} are taken in the order ${labels.join(' < ')}.${advice}`;
    if (response.levels)
      notices.push({ code: 'class-order', severity: isDoubtful ? 'warning' : 'info', message });
    return { responseKind: 'ordinal', classLevels: labels, notices };
  }
  const reference = coding === 'reference' ? labels.indexOf(spec.referenceClass ?? '') : -1;
  const classLevels = reference < 0 ? labels : [labels[reference], ...labels.toSpliced(reference, 1)];
  return { responseKind: 'nominal', classLevels, notices };
}

/** Each linear predictor is a log odds, so the link and its labels are the logistic model's. */
export const createClassFamily = (
  title: string,
  classLoss: ClassLoss,
  listLibraryCalls?: Family['listLibraryCalls'],
): Family => ({
  dispersion: 'fixed',
  meanRange: [0, 1],
  computeLogLikelihood: binomial.computeLogLikelihood,
  scriptExpressions: binomial.scriptExpressions,
  losses: [{ ...binomial.losses[0], ...(!classLoss.getCurvatureBound && { curvatureBound: undefined }) }],
  hasClasses: false,
  classLoss,
  listLibraryCalls,
  encodeResponse: (data) => encodeClassLevels(data, classLoss),
  computeLogLikelihoodConstant: () => 0,
  labels: { ...binomial.labels, title },
});
