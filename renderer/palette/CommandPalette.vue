<script setup lang="ts">
import { computed, nextTick, shallowRef, useId, watch } from 'vue';
import { formatQuantity } from '#shared/base/format';
import AppDialog from '../components/AppDialog.vue';
import { trackImport } from '../components/track-import';
import { runUserAction } from '../state/notifications';
import { waitForChanges } from '../state/workspace/pending-changes';

const emit = defineEmits<{ close: [] }>();

const PAGE_STEP = 8;
const id = useId();
const query = shallowRef('');
const activeIndex = shallowRef(0);

// The index is slow to build. The field does not wait for it, so that no keystroke is lost.
const entryIndex = shallowRef<typeof import('./entry-index')>();
const indexLoaded = trackImport(() => import('./entry-index'))().then(
  (module) => (entryIndex.value = module),
);

/** Without a query, only what can be chosen now is listed. */
const results = computed(() =>
  (entryIndex.value?.searchEntries(query.value) ?? [])
    .map((entry) => ({ entry, reason: entry.getUnavailableReason?.() }))
    .filter(({ reason }) => query.value.trim() || !reason),
);
watch(query, () => (activeIndex.value = 0));
watch(
  [query, activeIndex],
  () => document.getElementById(`${id}-${activeIndex.value}`)?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);

function moveActiveOption(offset: number): void {
  activeIndex.value = Math.max(0, Math.min(results.value.length - 1, activeIndex.value + offset));
}

async function chooseResult(index: number): Promise<void> {
  await indexLoaded;
  const result = results.value.at(index);
  if (!result || result.reason) return;
  emit('close');
  // The dialog returns the focus as it unmounts, which must precede the entry's own change of focus.
  await nextTick();
  await waitForChanges();
  await runUserAction(result.entry.run);
}
</script>

<template>
  <AppDialog title="Find a feature" class="palette" @close="emit('close')">
    <input
      v-model="query"
      role="combobox"
      aria-label="Feature"
      aria-autocomplete="list"
      :aria-expanded="results.length > 0"
      :aria-controls="id"
      :aria-activedescendant="results.length > 0 ? `${id}-${activeIndex}` : undefined"
      autocomplete="off"
      autofocus
      placeholder="Such as ANOVA, lasso, ROC or Python"
      @keydown.down.prevent="moveActiveOption(1)"
      @keydown.up.prevent="moveActiveOption(-1)"
      @keydown.page-down.prevent="moveActiveOption(PAGE_STEP)"
      @keydown.page-up.prevent="moveActiveOption(-PAGE_STEP)"
      @keydown.enter.prevent="$event.isComposing || chooseResult(activeIndex)"
    />
    <div
      v-show="results.length > 0"
      :id
      role="listbox"
      aria-label="Features"
      tabindex="-1"
      @mousedown.prevent
    >
      <div
        v-for="({ entry, reason }, index) in results"
        :id="`${id}-${index}`"
        :key="entry.id"
        role="option"
        :data-entry="entry.id"
        :aria-selected="index === activeIndex"
        :aria-disabled="!!reason"
        @mousemove="activeIndex = index"
        @click="chooseResult(index)"
      >
        <span class="truncate" :class="{ muted: reason }">{{ entry.label }}</span>
        <span class="group muted small truncate">{{
          [entry.group, entry.shortcut].filter(Boolean).join(' · ')
        }}</span>
        <span v-if="reason" class="reason muted small">{{ reason }}</span>
      </div>
    </div>
    <p v-if="entryIndex" role="status" :class="results.length > 0 ? 'visually-hidden' : 'muted'">
      {{
        results.length > 0
          ? formatQuantity(results.length, 'result')
          : 'Nothing has that name. Try fewer words.'
      }}
    </p>
  </AppDialog>
</template>

<style scoped>
/* Anchored at the top, so that the field stays still while the list changes. */
.palette {
  max-height: min(36rem, 84vh);
  margin-top: 8vh;
}

input {
  flex: none;
}

[role='listbox'] {
  overflow: hidden auto;
}

[role='option'] {
  display: grid;
  grid-template-columns: minmax(0, auto) minmax(30%, 1fr);
  align-items: baseline;
  gap: 0 var(--space-3);
  padding: var(--space-2);
  border-radius: var(--radius);
  cursor: pointer;

  &[aria-selected='true'] {
    background: var(--accent-soft);
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }

  &[aria-disabled='true'] {
    cursor: default;
  }
}

.group {
  text-align: end;
}

.reason {
  grid-column: 1 / -1;
}
</style>
