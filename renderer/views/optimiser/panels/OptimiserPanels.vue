<script setup lang="ts">
import AppCard from '../../../components/AppCard.vue';
import TabList from '../../../components/TabList.vue';
import CheckTheta from './CheckTheta.vue';
import CostCalculator from './CostCalculator.vue';
import { optimiserPanels as tabs, selectedPanel } from './panel-state';
import RunsPanel from './RunsPanel.vue';
import StepPanel from './StepPanel.vue';

const panels = { runs: RunsPanel, step: StepPanel, cost: CostCalculator, check: CheckTheta };
</script>

<template>
  <AppCard class="tools" aria-label="Optimiser tools">
    <template #header><TabList v-model="selectedPanel" label="Optimiser tools" :tabs /></template>
    <div
      :key="selectedPanel"
      class="panel stack"
      role="tabpanel"
      tabindex="0"
      :aria-label="tabs.find((tab) => tab.value === selectedPanel)!.label"
    >
      <component :is="panels[selectedPanel]" />
    </div>
  </AppCard>
</template>

<style scoped>
/* Beside a lesson, the four tabs still share one line. */
@container view (width < 62rem) {
  .tools :deep([role='tab']) {
    padding-inline: 0.35rem;
  }
}

@container view (width < 52rem) {
  .tools :deep([role='tab']) {
    padding-inline: 0.25rem;
    font-size: var(--text-small);
  }
}

.panel {
  position: relative;
  flex: 1;
  min-height: 0;
  margin: 0 calc(-1 * var(--space-1));
  padding: var(--space-1);
  overflow: hidden auto;

  &.stack > :deep(*) {
    flex: none;
  }
}
</style>
