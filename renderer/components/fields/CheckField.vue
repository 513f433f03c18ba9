<script setup lang="ts">
defineProps<{ label: string; disabled?: boolean }>();
const checked = defineModel<boolean>();
</script>

<template>
  <label class="check row">
    <input v-model="checked" type="checkbox" :disabled />
    <span>{{ label }}</span>
  </label>
</template>

<style scoped>
.check {
  min-width: 0;
  min-height: max(24px, 1.72rem);
  padding-block: 0.15rem;
  line-height: 1.2;
  overflow-wrap: anywhere;
}
</style>
