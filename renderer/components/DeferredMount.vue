<script setup lang="ts">
import { onScopeDispose, shallowRef } from 'vue';
import { useBusy } from '../state/busy';

/**
 * Mounts its slot after `tickCount` macrotasks, to split the first render into several short tasks. An empty
 * placeholder is rendered until then.
 */
const props = defineProps<{ tickCount: number }>();

const remainingTicks = shallowRef(props.tickCount);
let timer = setTimeout(onTick);
onScopeDispose(() => clearTimeout(timer));
useBusy(() => remainingTicks.value > 0);

function onTick(): void {
  if (--remainingTicks.value > 0) timer = setTimeout(onTick);
}
</script>

<template>
  <div v-if="remainingTicks > 0" />
  <slot v-else />
</template>
