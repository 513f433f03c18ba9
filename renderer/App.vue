<script setup lang="ts">
import { provide } from 'vue';
import DocumentHost from './document/DocumentHost.vue';
import ClassroomPanel from './classroom/ClassroomPanel.vue';
import DeferredMount from './components/DeferredMount.vue';
import ExportDialogs from './export/ExportDialogs.vue';
import AppHeader from './frame/AppHeader.vue';
import CurrentView from './frame/CurrentView.vue';
import DropTarget from './document/opening/DropTarget.vue';
import ToastStack from './frame/ToastStack.vue';
import NoticeBar from './frame/NoticeBar.vue';
import OpeningDialogs from './document/opening/OpeningDialogs.vue';
import { useWindowCommands } from './frame/window-commands';
import HelpDialogs from './help/HelpDialogs.vue';
import CommandPaletteHost from './palette/CommandPaletteHost.vue';
import InspectionBar from './marking/InspectionBar.vue';
import { inspectionLabel } from './marking/marking-state';
import RunControls from './run/controls/RunControls.vue';
import ModelControls from './sidebar/ModelControls.vue';
import SimulateDialogHost from './simulation/SimulateDialogHost.vue';
import { applyFixKey } from './state/fix-key';
import { applyFix } from './document/apply-fix';
import { showsRuns } from './state/overview-layout';
import { documentId, isMarkingVisible, openWorkspace } from './state/workspace/workspace';
import LevelsDialogHost from './views/data/levels/LevelsDialogHost.vue';
import { useSaveModel } from './views/predict/save-model';
import DefinitionDialogs from './expressions/DefinitionDialogs.vue';

provide(applyFixKey, applyFix);
useWindowCommands();
useSaveModel();
</script>

<template>
  <div class="window">
    <AppHeader />
    <div class="body">
      <aside
        v-if="openWorkspace && !isMarkingVisible"
        :key="documentId"
        class="sidebar"
        aria-label="Model and run"
      >
        <DeferredMount :tick-count="3"><ModelControls /><RunControls v-if="showsRuns" /></DeferredMount>
      </aside>
      <main>
        <InspectionBar v-if="inspectionLabel" :label="inspectionLabel" />
        <NoticeBar v-if="openWorkspace && !isMarkingVisible" :key="documentId" />
        <CurrentView />
      </main>
      <ClassroomPanel />
    </div>
  </div>
  <OpeningDialogs />
  <DocumentHost />
  <ExportDialogs />
  <DefinitionDialogs />
  <LevelsDialogHost />
  <SimulateDialogHost />
  <HelpDialogs />
  <CommandPaletteHost />
  <DropTarget />
  <ToastStack />
</template>

<style scoped>
.window {
  display: flex;
  flex-direction: column;
  height: 100vh;
}

.body {
  display: flex;
  flex: 1;
  min-height: 0;
}

.sidebar {
  position: relative;
  flex: none;
  width: max(15.5rem, var(--sidebar-width));
  overflow: hidden auto;
  border-right: 1px solid var(--border);
  background: var(--surface);

  > * {
    padding: var(--space-3);
  }

  > * + * {
    border-top: 1px solid var(--border);
  }
}

main {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-2);
  min-width: 0;
  padding: var(--space-2);
  overflow: auto;
  container: view / size;
}

/* At 200% zoom on a projector only one column fits, and the whole page scrolls. */
@media (width < 760px) {
  .window {
    height: auto;
  }

  .body {
    flex-direction: column;
  }

  .sidebar {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr));
    width: auto;
  }

  main {
    flex: none;
    height: max(100vh, 46rem);
  }
}
</style>
