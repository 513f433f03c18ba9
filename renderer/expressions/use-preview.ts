import { refDebounced } from '@vueuse/core';
import { computed, type Ref, shallowRef, watch } from 'vue';
import { InputError, type Notice } from '#shared/base/notice';
import type { DefinitionPreview, DefinitionRequest } from '#shared/engine/queries/expressions';
import { useBusy } from '../state/busy';
import { runQuery } from '../state/engine/engine-client';
import { useQuery } from '../state/engine/use-query';
import { workspace } from '../state/workspace/workspace';

/** Text that is still being typed is usually invalid, so its error waits for a pause. */
const ERROR_DELAY_MS = 500;

interface Preview {
  preview: Readonly<Ref<DefinitionPreview | null>>;
  error: Readonly<Ref<Notice | null>>;
  /** Resolves to whether the present text is valid, and shows its error at once. */
  validate(): Promise<boolean>;
}

export function usePreview(expression: Ref<string>, target: DefinitionRequest['target']): Preview {
  const request = computed(() => ({ data: workspace.value.data, target, expression: expression.value }));
  const query = useQuery('previewDefinition', () => (expression.value.trim() ? request.value : null));
  const settledExpression = refDebounced(expression, ERROR_DELAY_MS);
  const submitError = shallowRef<Notice | null>(null);
  watch(expression, () => (submitError.value = null));

  async function validate(): Promise<boolean> {
    const sent = request.value;
    try {
      await runQuery('previewDefinition', sent);
      return sent === request.value;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (sent === request.value) submitError.value = error.notice;
      return false;
    }
  }

  const isSettled = computed(() => settledExpression.value === expression.value && !query.pending.value);
  useBusy(() => !isSettled.value && query.error.value !== null);
  const error = computed(() => submitError.value ?? (isSettled.value ? query.error.value : null));
  return { preview: query.data, error, validate };
}
