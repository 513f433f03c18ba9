<script setup lang="ts">
import QueryResult from '../../components/QueryResult.vue';
import type { QueryStatus } from '../../state/engine/use-query';

/** The placeholder of a missing plot. The window shows the input errors of a model or a run elsewhere. */
defineProps<{ query: QueryStatus; requirement: string }>();

const UNREPORTED_ERROR_CODES = ['cancelled', 'internal-error', 'engine-died'];
</script>

<template>
  <QueryResult v-if="UNREPORTED_ERROR_CODES.includes(query.error.value?.code ?? '')" :query />
  <p v-else-if="query.error.value" class="muted">Appears once there is {{ requirement }}.</p>
  <p v-else class="muted waiting">Working…</p>
</template>

<style scoped>
.waiting {
  animation: hidden 0.3s;
}

@keyframes hidden {
  from,
  to {
    visibility: hidden;
  }
}
</style>
