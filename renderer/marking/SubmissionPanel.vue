<script setup lang="ts">
import { nextTick, useTemplateRef, watch } from 'vue';
import { countUnmarked, type Gradebook, type GradebookRow } from '#shared/documents/marking/gradebook';
import AppButton from '../components/AppButton.vue';
import ScrollRegion from '../components/ScrollRegion.vue';
import ItemMark from './ItemMark.vue';
import { markingSelection, selectStudent } from './marking-state';

const { gradebook, row } = defineProps<{ gradebook: Gradebook; row?: GradebookRow }>();

const panel = useTemplateRef('panel');

/** Goes down one column before the next, so that the answers to a question are marked together. */
function selectNextUnmarked(): void {
  const { items, rows } = gradebook;
  const keys = items.flatMap((_, index) => rows.map(({ marks }) => marks[index]));
  const { normalisedId, itemId } = markingSelection.value ?? {};
  const current = keys.findIndex(({ key }) => key.studentId === normalisedId && key.itemId === itemId);
  const next = [...keys.slice(current + 1), ...keys].find(({ points }) => points === null);
  if (next) selectStudent(next.key.studentId, next.key.itemId);
}

watch(
  markingSelection,
  async (selection) => {
    await nextTick();
    const index = gradebook.items.findIndex(({ id }) => id === selection?.itemId);
    const section = panel.value?.querySelectorAll('[role=group][data-item]')[index];
    section?.scrollIntoView({ block: 'nearest' });
    section?.querySelector<HTMLElement>('.points input')?.focus();
  },
  { immediate: true },
);

const formatTime = (isoTime: string): string =>
  new Date(isoTime).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
</script>

<template>
  <section ref="panel" class="submission stack" aria-label="Submission">
    <header class="row">
      <h3 v-if="row" class="truncate" :title="row.studentId">{{ row.studentId }}</h3>
      <p v-if="row" class="total">{{ row.total }} of {{ gradebook.maxTotal }}</p>
      <p v-else class="muted">Select a student to see their answers.</p>
      <AppButton small :disabled="countUnmarked(gradebook) === 0" @click="selectNextUnmarked"
        >Next to mark</AppButton
      >
    </header>
    <ScrollRegion v-if="row" :key="`${row.normalisedId} ${row.checksum}`" label="Answers">
      <p class="muted small">
        {{ row.path }}, saved on {{ formatTime(row.savedAt) }} by the student’s clock.
        {{ row.isOutdated ? 'It answers another version of the assignment.' : '' }}
      </p>
      <div v-if="row.notes.trim()" class="notes">
        <h4 class="eyebrow">Their notes</h4>
        <p>{{ row.notes }}</p>
      </div>
      <ItemMark
        v-for="(item, index) in gradebook.items"
        :key="item.id"
        :item
        :row
        :mark="row.marks[index]"
        @marked="selectNextUnmarked"
      />
    </ScrollRegion>
  </section>
</template>

<style scoped>
.submission {
  min-height: 0;
  overflow-wrap: anywhere;
}

h3 {
  font-size: var(--text-large);
}

.total {
  flex: none;
}

header > :last-child {
  margin-left: auto;
}

.notes {
  margin-top: var(--space-2);

  p {
    white-space: pre-wrap;
  }
}
</style>
