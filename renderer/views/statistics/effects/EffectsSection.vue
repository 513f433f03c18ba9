<script setup lang="ts">
import { computed } from 'vue';
import SpanSlider from '../../../charts/SpanSlider.vue';
import SegmentedControl from '../../../components/fields/SegmentedControl.vue';
import { exploration, setExploration } from '../../../state/workspace/exploration';
import EffectPlots from './EffectPlots.vue';
import { effectKinds } from '../sections';

const kind = computed({
  get: () => exploration.value.effects ?? 'effects',
  set: (effects) => setExploration({ effects }, { undoable: false }),
});
</script>

<template>
  <EffectPlots :kind>
    <SegmentedControl v-model="kind" label="Kind of plot" :options="effectKinds" small />
    <SpanSlider v-if="kind === 'residuals'" />
  </EffectPlots>
</template>
