import { computed } from 'vue';
import type { Predictor } from '#shared/model/model-spec';
import { runQuery } from '../state/engine/engine-client';
import { tableSummaryQuery } from '../state/engine/shared-queries';
import { documentId, setModel, workspace } from '../state/workspace/workspace';

export const model = computed(() => workspace.value.model);
export const columns = computed(() => tableSummaryQuery.data.value?.columns ?? []);

/** The columns that are not the response, the weights or the trials. */
export const candidateColumns = computed(() => {
  const { response, weights, trials } = model.value;
  return columns.value.filter(({ name }) => ![response, weights, trials].includes(name));
});

export const selectedPredictors = computed(
  () => new Map(model.value.predictors.map((predictor) => [predictor.column, predictor])),
);

export const transformOptions = [
  { value: undefined, label: 'None' },
  { value: 'log', label: 'Logarithm' },
  { value: 'sqrt', label: 'Square root' },
] as const;

/** Adds predictors, or removes those mapped to undefined, keeping the table's column order. */
export function setPredictors(changes: [column: string, predictor: Predictor | undefined][]): void {
  const next = new Map([...selectedPredictors.value, ...changes]);
  setModel({ predictors: columns.value.flatMap(({ name }) => next.get(name) ?? []) });
}

/** Sets the response, removes it from the predictors, and infers the family from its values. */
export async function selectResponse(response: string): Promise<void> {
  const initialDocumentId = documentId.value;
  const { data, model: previousModel } = workspace.value;
  const predictors = previousModel.predictors.filter(({ column }) => column !== response);
  const weights = previousModel.weights === response ? undefined : previousModel.weights;
  const suggested = await runQuery('suggestModel', { data, response, predictors, weights });
  if (initialDocumentId !== documentId.value) return;
  const clearedOptions = {
    responseTransform: undefined,
    expressionRoles: undefined,
    trials: undefined,
    swapClasses: undefined,
  };
  setModel({
    ...clearedOptions,
    response,
    weights,
    family: suggested.family,
    predictors: suggested.predictors,
  });
}

export function setColumnRole(role: 'weights' | 'trials', column: string | undefined): void {
  const predictors = model.value.predictors.filter((predictor) => predictor.column !== column);
  setModel({
    [role]: column,
    predictors,
    ...(role === 'trials' && column !== undefined && { family: 'logistic' }),
  });
}
