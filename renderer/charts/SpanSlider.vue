<script setup lang="ts">
import { computed, useId } from 'vue';
import { DEFAULT_SPAN } from '#shared/plots/exploration-settings';
import { exploration, setExploration } from '../state/workspace/exploration';

const id = useId();
const span = computed({
  get: () => exploration.value.span ?? DEFAULT_SPAN,
  set: (value) => setExploration({ span: value }, { gesture: 'span' }),
});
</script>

<template>
  <div
    class="row small"
    title="The smoother’s bandwidth: the fraction of the rows that each local regression uses"
  >
    <label :for="id" class="muted">Span</label>
    <input :id v-model.number="span" type="range" min="0.05" max="1" step="0.05" />
    <output :for="id">{{ span.toFixed(2) }}</output>
  </div>
</template>

<style scoped>
input {
  width: 6rem;
}
</style>
