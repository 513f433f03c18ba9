<script setup lang="ts">
defineProps<{ title?: string }>();
</script>

<template>
  <section class="card" :aria-label="title">
    <header v-if="title || $slots.header || $slots.actions" class="row">
      <slot name="header">
        <h2 class="truncate">{{ title }}</h2>
      </slot>
      <div v-if="$slots.actions" class="actions row"><slot name="actions" /></div>
    </header>
    <slot />
  </section>
</template>

<style scoped>
.card {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
  min-height: 0;
  padding: var(--space-2) var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
}

header {
  flex: none;
  flex-wrap: wrap;
  row-gap: var(--space-1);
  min-height: 1.86rem;
}

.actions {
  flex-wrap: wrap;
  margin-left: auto;
}
</style>
