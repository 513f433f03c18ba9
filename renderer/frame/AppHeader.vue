<script setup lang="ts">
import { CircleHelp, NotebookPen, Redo2, Undo2 } from '@lucide/vue';
import { computed } from 'vue';
import type { ViewName } from '#shared/documents/workspace/workspace';
import { panelTab } from '../classroom/panel-state';
import AppButton from '../components/AppButton.vue';
import TabList from '../components/TabList.vue';
import { returnedFiles, showMarking } from '../marking/marking-state';
import { suspendedDocument } from '../document/document-state';
import { runCommand } from '../state/commands';
import { canRedo, canUndo, isMarkingVisible, openWorkspace, showView } from '../state/workspace/workspace';
import DocumentTitle from './DocumentTitle.vue';
import MainMenu from './MainMenu.vue';
import ThemeMenu from './ThemeMenu.vue';
import { viewTabs } from './view-tabs';

const markingTab = { value: 'marking', label: 'Marking' } as const;
const tabs = computed(() =>
  isMarkingVisible.value || returnedFiles.value.length > 0 ? [...viewTabs, markingTab] : viewTabs,
);
</script>

<template>
  <header class="header">
    <div class="start row">
      <MainMenu />
      <DocumentTitle />
    </div>
    <TabList
      v-if="openWorkspace"
      label="View"
      :tabs
      :model-value="isMarkingVisible ? 'marking' : openWorkspace.view"
      @update:model-value="$event === 'marking' ? showMarking() : showView($event as ViewName)"
    />
    <div class="end row">
      <template v-if="openWorkspace">
        <AppButton
          variant="quiet"
          :icon="Undo2"
          label="Undo"
          :disabled="!canUndo"
          @click="runCommand('undo')"
        />
        <AppButton
          variant="quiet"
          :icon="Redo2"
          label="Redo"
          :disabled="!canRedo"
          @click="runCommand('redo')"
        />
        <AppButton
          variant="quiet"
          :icon="NotebookPen"
          :aria-pressed="panelTab !== null"
          @click="runCommand('notes')"
          >Notes</AppButton
        >
      </template>
      <ThemeMenu />
      <AppButton variant="quiet" :icon="CircleHelp" label="Help" @click="runCommand('help')" />
      <AppButton
        v-if="openWorkspace && !suspendedDocument?.owner"
        variant="primary"
        class="save"
        @click="runCommand('save')"
        >Save</AppButton
      >
    </div>
  </header>
</template>

<style scoped>
.header {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  column-gap: var(--space-3);
  min-height: 3rem;
  padding: 0 var(--space-2);
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

.start,
.end {
  flex: 1 1 18rem;
  min-width: 0;
  min-height: 2.5rem;
}

.end {
  justify-content: flex-end;
  gap: var(--space-1);
}

.save {
  margin-left: var(--space-1);
}

@media (width < 62rem) {
  [role='tablist'] {
    order: 1;
    width: 100%;
  }
}
</style>
