<script setup lang="ts">
import { type Component, computed } from 'vue';
import { getFamily } from '#shared/families/registry';
import TabList from '../../components/TabList.vue';
import { showsRuns } from '../../state/overview-layout';
import { setStatistics, workspace } from '../../state/workspace/workspace';
import CompareSection from '../comparison/CompareSection.vue';
import TestsSection from '../comparison/TestsSection.vue';
import ClassConfusionSection from './ClassConfusionSection.vue';
import ClassificationSection from './ClassificationSection.vue';
import CoefficientsSection from './CoefficientsSection.vue';
import DiagnosticsSection from './DiagnosticsSection.vue';
import EffectsSection from './effects/EffectsSection.vue';
import ImagesSection from './ImagesSection.vue';
import ParametersSection from './ParametersSection.vue';
import PaperTablesSection from './PaperTablesSection.vue';
import { type SectionName, statisticsSections } from './sections';
import ValidationSection from './ValidationSection.vue';

const components = computed((): Record<SectionName, Component> => ({
  coefficients: CoefficientsSection,
  parameters: ParametersSection,
  effects: EffectsSection,
  tests: TestsSection,
  diagnostics: DiagnosticsSection,
  classification: getFamily(workspace.value.model).classLoss ? ClassConfusionSection : ClassificationSection,
  images: ImagesSection,
  validation: ValidationSection,
  compare: CompareSection,
  tables: PaperTablesSection,
}));

const tabs = computed(() =>
  statisticsSections.filter(({ getUnavailableReason }) => !getUnavailableReason?.()),
);
const selectedSection = computed(
  () => tabs.value.find(({ value }) => value === workspace.value.statistics.section) ?? tabs.value[0],
);
</script>

<template>
  <div class="statistics stack">
    <div class="heading row">
      <TabList
        label="Statistics"
        :tabs
        :model-value="selectedSection.value"
        @update:model-value="setStatistics({ section: $event }, { undoable: false })"
      />
      <p v-if="showsRuns" class="reminder muted small">
        Statistics belong to the best fit, wherever a run stopped.
      </p>
    </div>
    <div
      :key="selectedSection.value"
      class="section stack"
      role="tabpanel"
      :aria-label="selectedSection.label"
      tabindex="0"
    >
      <component :is="components[selectedSection.value]" />
    </div>
  </div>
</template>

<style scoped>
.statistics {
  flex: 1;
  min-height: 0;
}

.heading {
  flex-wrap: wrap;
  justify-content: space-between;
}

/* It would take a row of its own. */
@container view (width < 68rem) {
  .reminder {
    display: none;
  }
}

.section {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow-y: auto;
  border-radius: var(--radius-large);
}
</style>
