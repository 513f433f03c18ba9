<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { computed, useTemplateRef, watch } from 'vue';
import { InputError } from '#shared/base/notice';
import { formatFormula, parseFormula } from '#shared/design/formula-spec';
import ExpressionField from '../expressions/ExpressionField.vue';
import { useDraft } from '../expressions/use-draft';
import { runQuery } from '../state/engine/engine-client';
import { documentId, modelRequest, setModel } from '../state/workspace/workspace';
import { columns, model } from './model-selection';
import { isCategory } from './term-selection';

const props = defineProps<{ focusCount: number }>();

const CHECK_DELAY_MS = 700;
const functions = {
  I: 'x^2',
  factor: 'x',
  poly: 'x, degree',
  ns: 'x, df',
  bs: 'x, df',
  offset: 'x',
  cbind: 'successes, failures',
};

const formula = computed(() => formatFormula(model.value, isCategory));
const { text, isCommitted, error, commit, discard } = useDraft(
  () => formula.value,
  async (draft, isCurrent) => {
    const initialDocumentId = documentId.value;
    const change = await runQuery('checkFormula', { ...modelRequest.value, formula: draft });
    if (isCurrent() && initialDocumentId === documentId.value) setModel(change);
  },
);

/** Marks the errors that need no rows, at a pause in typing. */
function checkSyntax(): void {
  if (isCommitted.value || error.value) return;
  try {
    const outlines = columns.value.map(({ name, kind, levels }) => ({
      name,
      levels: kind === 'label' ? [name] : levels,
    }));
    parseFormula(text.value, outlines, { usableColumns: [] });
  } catch (reason) {
    if (!(reason instanceof InputError)) throw reason;
    error.value = reason.notice;
  }
}
watchDebounced(text, checkSyntax, { debounce: CHECK_DELAY_MS });

const field = useTemplateRef('field');
watch(
  () => props.focusCount,
  (count) => count > 0 && field.value?.focus(),
);
</script>

<template>
  <div>
    <ExpressionField
      ref="field"
      v-model="text"
      label="Formula"
      hide-label
      :columns
      :functions
      :error
      :autofocus="focusCount > 0"
      :committed="isCommitted"
      @submit="commit"
      @blur="commit"
      @cancel="discard"
    />
    <p v-if="!isCommitted" class="muted small">
      {{ error ? 'The model is unchanged. Esc restores it here.' : 'Enter fits it. Esc cancels.' }}
    </p>
  </div>
</template>
