<script setup lang="ts">
/** A page of the side panel, with a scrolling body and a fixed footer. */
defineProps<{ label: string }>();
</script>

<template>
  <div class="page" role="tabpanel" :aria-label="label">
    <div class="body" tabindex="0" role="group" :aria-label="`${label}: content`"><slot /></div>
    <footer v-if="$slots.footer" class="row"><slot name="footer" /></footer>
  </div>
</template>

<style scoped>
.page,
.body {
  display: flex;
  flex: auto;
  flex-direction: column;
  min-height: 0;
}

.body {
  position: relative;
  gap: var(--space-3);
  padding: var(--space-3) var(--space-4);
  overflow-y: auto;
  outline-offset: -2px;
}

footer {
  flex-wrap: wrap;
  justify-content: space-between;
  padding: var(--space-2) var(--space-4);
  border-top: 1px solid var(--border);
}
</style>
