import { computed } from 'vue';
import { limits } from '#shared/base/limits';
import { countMonomials } from '#shared/formula/polynomial';
import { isPlainTermList, type ListedTerm, listTerms, type PredictorCoding } from '#shared/formula/term-list';
import { setModel } from '../state/workspace/workspace';
import { columns, model } from './model-selection';
import type { ModelSpec } from '#shared/model/model-spec';

const textColumns = computed(
  () =>
    new Set(columns.value.flatMap(({ name, kind }) => (kind === 'category' || kind === 'label' ? name : []))),
);
export const isCategory = ({ column, categorical }: PredictorCoding): boolean =>
  !!categorical || textColumns.value.has(column);

/** Whether the model is a polynomial past the limit, whose terms could be too many to list. */
export function hasTooManyTerms({ predictors, degree, terms }: ModelSpec): boolean {
  if (terms || degree === 1) return false;
  const numericCount = predictors.filter((predictor) => !isCategory(predictor)).length;
  return countMonomials(numericCount, degree) > limits.terms + 2;
}

export const terms = computed(() =>
  hasTooManyTerms(model.value) ? null : listTerms(model.value, isCategory),
);

export function setTerms(list: ListedTerm[]): void {
  setModel({
    terms:
      isPlainTermList(list, model.value.predictors) && model.value.offset === undefined ? undefined : list,
    degree: 1,
  });
}
