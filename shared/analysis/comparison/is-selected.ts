import { isDeepEqual } from '../../base/deep-equal';
import { createTermsChange } from '../../design/formula-spec';
import type { ModelSpec } from '../../model/model-spec';
import type { ComparisonSettings } from './comparison-settings';

/** Whether `model` is the model that a selection searched, less some of its terms. */
export function isSelectionResult(model: ModelSpec, { selection }: ComparisonSettings = {}): boolean {
  if (!selection || !model.terms || isDeepEqual(model, selection.model)) return false;
  const candidates = selection.model.terms?.map(String);
  return (
    model.terms.every((term) => candidates?.includes(String(term)) ?? true) &&
    isDeepEqual(model, { ...selection.model, ...createTermsChange(selection.model, model.terms) })
  );
}
