<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import { quoteCoefficient } from '#shared/analysis/inference/contrasts';
import { createContrastTable } from '#shared/documents/tables/hypotheses';
import type { QueryRequest } from '#shared/engine/protocol';
import { getQualifiedName } from '#shared/model/parameter-layout';
import AppButton from '../../components/AppButton.vue';
import ExpressionField from '../../expressions/ExpressionField.vue';
import { useDraft } from '../../expressions/use-draft';
import { runQuery } from '../../state/engine/engine-client';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, workspace } from '../../state/workspace/workspace';
import { setComparison } from './comparison-state';
import ResultCard from './ResultCard.vue';

const props = defineProps<{ request: QueryRequest<'getMarginalEffects'> }>();

const contrasts = computed(() => workspace.value.comparison?.contrasts ?? []);
const query = useQuery('getContrasts', () =>
  contrasts.value.length > 0 ? { ...props.request, contrasts: contrasts.value } : null,
);
const table = computed(
  () => query.data.value && createContrastTable(query.data.value, query.dataRequest.value!.model),
);

const names = computed(() => fitSummaryQuery.data.value?.parameters.map(getQualifiedName) ?? []);
const vocabulary = computed(() => names.value.map((name) => ({ name, kind: 'number' as const })));
const example = computed(() => names.value.slice(-2).reverse().map(quoteCoefficient).join(' - '));

const { text, error, commit, discard } = useDraft(
  () => '',
  async (draft, isCurrent) => {
    const contrast = draft.trim();
    await runQuery('checkContrast', { ...modelRequest.value, contrast });
    if (isCurrent()) setComparison({ contrasts: [...new Set([...contrasts.value, contrast])] });
  },
);

const field = useTemplateRef('field');
function removeContrast(contrast: string): void {
  setComparison({ contrasts: contrasts.value.filter((other) => other !== contrast) });
  field.value?.focus();
}
</script>

<template>
  <ResultCard title="Contrasts" :query :table>
    <div class="entry">
      <ExpressionField
        ref="field"
        v-model="text"
        label="A combination of coefficients to test"
        hide-label
        :placeholder="`Test a combination of coefficients, such as ${example}`"
        :columns="vocabulary"
        :error
        @submit="commit"
        @cancel="discard"
      />
      <AppButton :icon="Plus" :disabled="text.trim() === ''" @click="commit">Add</AppButton>
    </div>
    <template #row="{ index }">
      <AppButton
        variant="quiet"
        small
        :icon="X"
        :label="`Remove ${table!.rows[index]?.[0].text}`"
        @click="removeContrast(table!.rows[index][0].text)"
      />
    </template>
  </ResultCard>
</template>

<style scoped>
.entry {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  gap: var(--space-2);
  padding-bottom: var(--space-1);
}
</style>
