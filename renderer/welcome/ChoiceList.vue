<script setup lang="ts">
import AppCard from '../components/AppCard.vue';
import { runUserAction } from '../state/notifications';

defineProps<{
  title: string;
  choices: readonly { title: string; description: string; open(): Promise<void> }[];
  numbered?: boolean;
  oneLine?: boolean;
}>();
</script>

<template>
  <AppCard :title>
    <template #header
      ><h2 class="eyebrow">{{ title }}</h2></template
    >
    <ol>
      <li v-for="(choice, index) in choices" :key="index">
        <button type="button" class="row" @click="runUserAction(choice.open)">
          <span v-if="numbered" class="number" aria-hidden="true">{{ index + 1 }}</span>
          <span class="text">
            <span class="name" :class="{ truncate: oneLine }">{{ choice.title }}</span>
            <span class="muted small" :class="{ truncate: oneLine }">{{ choice.description }}</span>
          </span>
        </button>
      </li>
    </ol>
  </AppCard>
</template>

<style scoped>
h2 {
  padding-left: var(--space-1);
}

ol {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  max-height: max(24rem, 100vh - 16rem);
  margin: 0 calc(-1 * var(--space-1));
  padding: 0;
  overflow-y: auto;
  list-style: none;
}

button {
  gap: var(--space-3);
  width: 100%;
  height: 100%;
  padding: var(--space-2);
  border: 0;
  border-radius: var(--radius);
  background: none;
  line-height: 1.35;
  text-align: left;
  outline-offset: -2px;

  &:hover {
    background: var(--surface-sunken);
  }
}

.number {
  display: grid;
  flex: none;
  place-items: center;
  width: 2rem;
  height: 2rem;
  border-radius: 50%;
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}

.text {
  display: flex;
  flex-direction: column;
  min-width: 0;
}

.name {
  font-weight: 600;
}
</style>
