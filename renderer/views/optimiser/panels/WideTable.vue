<script setup lang="ts">
defineProps<{ label: string }>();
</script>

<template>
  <div class="wide" tabindex="0" role="group" :aria-label="label">
    <table class="figures">
      <slot />
    </table>
  </div>
</template>

<style scoped>
.wide {
  position: relative;
  overflow: auto hidden;
}

.wide :deep(:is(th, td)) {
  padding-inline: var(--space-1);
}
</style>
