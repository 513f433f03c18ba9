<script setup lang="ts">
import { CircleCheck, CirclePause, Split, TrendingUp } from '@lucide/vue';
import type { Run } from '#shared/solvers/run';

defineProps<{ status: Run['status'] }>();

const icons = {
  converged: CircleCheck,
  'iteration-limit': CirclePause,
  diverged: TrendingUp,
  separated: Split,
};
</script>

<template>
  <span class="status" :data-status="status"
    ><component :is="icons[status]" aria-hidden="true" /><slot
  /></span>
</template>

<style scoped>
.status {
  display: inline-flex;
  gap: 0.4em;
}

svg {
  margin-top: 0.15em;
  color: var(--warning);

  [data-status='converged'] > & {
    color: var(--good);
  }

  [data-status='diverged'] > & {
    color: var(--danger);
  }
}
</style>
