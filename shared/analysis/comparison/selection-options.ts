export const selectionMethods = ['forward', 'backward', 'best'] as const;
export const criterionNames = ['aic', 'bic'] as const;

export type SelectionMethod = (typeof selectionMethods)[number];
export type CriterionName = (typeof criterionNames)[number];

export const selectionTitles: Record<SelectionMethod, string> = {
  forward: 'Forward selection',
  backward: 'Backward selection',
  best: 'Best subsets',
};

export const SELECTION_CAVEAT =
  'The same rows chose the terms and estimated them, so the selected model’s p-values are too small, its intervals too narrow, and its cross-validation too hopeful. Judge it on a test set.';
