<script setup lang="ts">
/** A keyboard-focusable scroll container for a table that overflows its card. */
defineProps<{ label: string }>();
</script>

<template>
  <div class="scroll" role="group" :aria-label="label" tabindex="0"><slot /></div>
</template>

<style scoped>
.scroll {
  position: relative;
  min-height: 0;
  overflow: auto;
}
</style>
