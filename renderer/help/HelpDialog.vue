<script setup lang="ts">
import { computed, onMounted, shallowRef, useTemplateRef } from 'vue';
import MarkdownText from '../components/MarkdownText.vue';
import AppDialog from '../components/AppDialog.vue';
import { openWorkspace } from '../state/workspace/workspace';
import type { HelpLocation } from './help-state';
import { pageNameByView, manualPages } from './manual';

const props = defineProps<{ location: HelpLocation }>();
const emit = defineEmits<{ close: [] }>();

const selectedPageName = shallowRef(
  props.location.pageName ?? pageNameByView[openWorkspace.value?.view ?? 'overview'],
);
const page = computed(() => manualPages.find(({ name }) => name === selectedPageName.value)!);

const article = useTemplateRef('article');
onMounted(() => {
  const { sectionIndex } = props.location;
  if (sectionIndex === undefined) return;
  article.value!.focus();
  if (sectionIndex > 0) article.value!.querySelectorAll('h3, h4, h5, h6')[sectionIndex].scrollIntoView();
});
</script>

<template>
  <AppDialog title="Help" wide @close="emit('close')">
    <div class="help">
      <nav aria-label="Pages of the manual">
        <button
          v-for="{ name, title } in manualPages"
          :key="name"
          type="button"
          :aria-current="name === selectedPageName ? 'page' : undefined"
          @click="selectedPageName = name"
        >
          {{ title }}
        </button>
      </nav>
      <article :key="page.name" ref="article" tabindex="0" :aria-label="page.title">
        <MarkdownText :text="page.text" />
      </article>
    </div>
  </AppDialog>
</template>

<style scoped>
.help {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 14rem) minmax(0, 3fr);
  gap: var(--space-5);
  min-height: 0;
}

nav,
article {
  overflow: auto;
}

nav button {
  width: 100%;
  padding: var(--space-2);
  border: 0;
  border-radius: var(--radius);
  background: none;
  text-align: left;
  outline-offset: -2px;

  &:hover {
    background: var(--surface-sunken);
  }

  &[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }
}

article {
  padding-right: var(--space-4);
}

article :deep(.markdown) {
  overflow-wrap: break-word;
}

article :deep(.markdown h3) {
  font-size: var(--text-title);
}

article :deep(.markdown h4) {
  margin-top: var(--space-3);
  font-size: var(--text-large);
}

article :deep(.markdown pre) {
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}
</style>
