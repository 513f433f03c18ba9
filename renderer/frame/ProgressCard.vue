<script setup lang="ts">
import AppButton from '../components/AppButton.vue';
import { cancelAllRequests, hasSlowRequest, currentProgress } from '../state/engine/engine-client';
</script>

<template>
  <div v-if="hasSlowRequest" class="progress row" data-progress>
    <label>
      <span class="truncate">{{ currentProgress?.label ?? 'Working' }}…</span>
      <progress v-if="typeof currentProgress?.fraction === 'number'" :value="currentProgress.fraction" />
      <progress v-else />
    </label>
    <AppButton small @click="cancelAllRequests">Cancel</AppButton>
  </div>
</template>

<style scoped>
.progress {
  gap: var(--space-3);
  margin-top: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface);
}

label {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
}

progress {
  width: 100%;
  height: 0.4rem;
  overflow: hidden;
  border-radius: var(--radius);
  appearance: none;

  &::-webkit-progress-bar {
    background: var(--surface-sunken);
  }

  &::-webkit-progress-value {
    background: var(--accent);
  }

  &:indeterminate::-webkit-progress-bar {
    background: repeating-linear-gradient(120deg, var(--accent) 0 0.5rem, var(--accent-soft) 0.5rem 1rem);
  }
}
</style>
