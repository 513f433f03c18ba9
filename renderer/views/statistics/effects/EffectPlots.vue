<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import { getCovarianceSettings } from '#shared/analysis/statistics-settings';
import type { ExplorationSettings } from '#shared/plots/exploration-settings';
import PlotGrid from '../../../charts/PlotGrid.vue';
import SelectField from '../../../components/fields/SelectField.vue';
import QueryResult from '../../../components/QueryResult.vue';
import { useQuery } from '../../../state/engine/use-query';
import { exploration } from '../../../state/workspace/exploration';
import { modelRequest, workspace } from '../../../state/workspace/workspace';

/** One page of plots, by default of the effects. The slot holds further controls. */
const props = defineProps<{ kind?: ExplorationSettings['effects']; pageSize?: number }>();

const page = shallowRef(0);
watch(
  () => props.kind,
  () => (page.value = 0),
);
const query = useQuery('getEffectPlots', () => ({
  ...modelRequest.value,
  effects: props.kind,
  page: page.value,
  pageSize: props.pageSize,
  span: exploration.value.span,
  axisScales: exploration.value.axisScales,
  ...getCovarianceSettings(workspace.value.statistics),
}));
const result = query.data;
</script>

<template>
  <div class="effect-plots stack">
    <div v-if="$slots.default || (result?.pageLabels.length ?? 0) > 1" class="controls row">
      <slot />
      <SelectField
        v-if="result && result.pageLabels.length > 1"
        label="Show"
        :options="result.pageLabels.map((label, value) => ({ value, label }))"
        :model-value="result.page"
        @update:model-value="page = $event"
      />
    </div>
    <QueryResult :query class="plots">
      <template v-if="result">
        <p class="guide muted small">{{ result.guide }}</p>
        <PlotGrid :plots="result.plots" />
      </template>
    </QueryResult>
  </div>
</template>

<style scoped>
.effect-plots {
  flex: 1;
  min-width: 0;
}

.controls {
  flex-wrap: wrap;
  column-gap: var(--space-4);
}

.result.plots {
  min-height: auto;
}

.guide {
  padding-inline: var(--space-1);
}
</style>
