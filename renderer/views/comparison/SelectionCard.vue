<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { SelectionSettings } from '#shared/analysis/comparison/comparison-settings';
import { isDeepEqual } from '#shared/base/deep-equal';
import { createSelectionTable } from '#shared/documents/tables/comparison';
import { createSelectionFigure } from '#shared/plots/statistics/selection-plot';
import AppButton from '../../components/AppButton.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { useQuery } from '../../state/engine/use-query';
import { workspace } from '../../state/workspace/workspace';
import FigureCard from '../statistics/FigureCard.vue';
import { adoptModel, setComparison } from './comparison-state';
import ResultCard from './ResultCard.vue';

type SearchOptions = Omit<SelectionSettings, 'model'>;

const methods = [
  { value: 'forward', label: 'Forward' },
  { value: 'backward', label: 'Backward' },
  { value: 'best', label: 'Best subsets' },
] as const;
const criteria = [
  { value: 'aic', label: 'AIC' },
  { value: 'bic', label: 'BIC' },
] as const;

const settings = computed(() => workspace.value.comparison?.selection);
/** The options of the next search, while there is none. */
const draft = shallowRef<SearchOptions>({ method: 'backward', criterion: 'aic' });
const options = computed(() => settings.value ?? draft.value);

function changeOptions(change: Partial<SearchOptions>): void {
  const { method, criterion } = options.value;
  draft.value = { method, criterion, ...change };
  if (settings.value) setComparison({ selection: { ...settings.value, ...change } });
}

function toggleSearch(): void {
  const { method, criterion } = options.value;
  draft.value = { method, criterion };
  setComparison({
    selection: settings.value ? undefined : { method, criterion, model: workspace.value.model },
  });
}

const query = useQuery('getSelection', () =>
  settings.value ? { data: workspace.value.data, ...settings.value } : null,
);
const selection = query.data;
const table = computed(() => selection.value && createSelectionTable(selection.value));
const figure = computed(() => selection.value && createSelectionFigure(selection.value));
const isInUse = (index: number): boolean =>
  isDeepEqual(selection.value!.steps[index]?.model, workspace.value.model);
</script>

<template>
  <div class="selection">
    <ResultCard title="Selection of terms" :query :table class="steps">
      <template #actions>
        <SegmentedControl
          label="Search"
          small
          :options="methods"
          :model-value="options.method"
          @update:model-value="changeOptions({ method: $event })"
        />
        <SegmentedControl
          label="Criterion"
          small
          :options="criteria"
          :model-value="options.criterion"
          @update:model-value="changeOptions({ criterion: $event })"
        />
        <AppButton small @click="toggleSearch">{{ settings ? 'Clear' : 'Search' }}</AppButton>
      </template>
      <p v-if="!settings" class="muted small">
        Searches the terms of the current model for a smaller model that does as well. Put every candidate in
        the model first.
      </p>
      <template #row="{ index }">
        <AppButton
          small
          :variant="!isInUse(index) && index === selection!.selectedIndex ? 'primary' : 'quiet'"
          :aria-disabled="isInUse(index)"
          @click="isInUse(index) || query.pending.value || adoptModel(selection!.steps[index].model)"
        >
          {{ isInUse(index) ? 'In use' : 'Use' }}
        </AppButton>
      </template>
    </ResultCard>
    <FigureCard v-if="figure && selection!.steps.length > 1" :figure class="criteria" />
  </div>
</template>

<style scoped>
.selection {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-2);
}

.steps {
  flex: 3 1 38rem;
}

.card.criteria {
  flex: 2 1 20rem;
  min-height: 22rem;
}

p {
  padding-inline: var(--space-2);
}
</style>
