<script setup lang="ts">
import { computed } from 'vue';
import { formatConfidenceLevel } from '#shared/analysis/inference/format-statistics';
import { CONFIDENCE_LEVEL_RANGE, DEFAULT_CONFIDENCE_LEVEL } from '#shared/base/confidence-level';
import AppPopover from '../../components/AppPopover.vue';
import NumberField from '../../components/fields/NumberField.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { setStatistics, workspace } from '../../state/workspace/workspace';
import { intervalOptions } from './sections';

const statistics = computed(() => workspace.value.statistics);
const roundDecimal = (value: number): number => Number(value.toPrecision(12));
const percentage = computed({
  get: () => 100 * (statistics.value.confidenceLevel ?? DEFAULT_CONFIDENCE_LEVEL),
  set: (value) => setStatistics({ confidenceLevel: roundDecimal(value / 100) }),
});
</script>

<template>
  <AppPopover
    label="Intervals"
    :text="`${formatConfidenceLevel(statistics.confidenceLevel)} intervals…`"
    small
    variant="quiet"
  >
    <div class="options stack">
      <NumberField
        v-model="percentage"
        label="Level (%)"
        :minimum="roundDecimal(100 * CONFIDENCE_LEVEL_RANGE.min)"
        :maximum="roundDecimal(100 * CONFIDENCE_LEVEL_RANGE.max)"
      />
      <SegmentedControl
        label="Method"
        small
        :options="intervalOptions"
        :model-value="statistics.intervals ?? 'wald'"
        @update:model-value="setStatistics({ intervals: $event })"
      />
      <NumberField
        v-if="statistics.intervals === 'bootstrap'"
        label="Seed"
        integer
        :minimum="0"
        :maximum="1e9"
        :model-value="statistics.bootstrapSeed ?? 1"
        @update:model-value="setStatistics({ bootstrapSeed: $event })"
      />
      <p class="muted small">
        The level applies to every interval and band. The method applies to the coefficients.
      </p>
    </div>
  </AppPopover>
</template>

<style scoped>
.options {
  --label-width: 4.5rem;
  width: 17rem;
}
</style>
