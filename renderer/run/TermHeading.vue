<script setup lang="ts">
import type { Parameter } from '#shared/model/parameter-layout';

/** The row header for one element of θ. */
defineProps<{ parameter?: Parameter }>();
</script>

<template>
  <th scope="row">
    <span class="muted">{{ parameter?.symbol }}</span>
    {{ parameter?.label }}
  </th>
</template>

<style scoped>
/* A long name wraps, since its end may be all that distinguishes it. */
th {
  min-width: 6.5rem;
  white-space: normal;
  overflow-wrap: anywhere;
}
</style>
