<script setup lang="ts">
import { ClipboardPaste, FolderOpen, PencilLine } from '@lucide/vue';
import { computedAsync } from '@vueuse/core';
import { examples, lessons } from './examples';
import AppButton from '../components/AppButton.vue';
import { platform } from '../platform/platform';
import { runCommand } from '../state/commands';
import { openFiles, openingFileNames } from '../document/opening/open-files';
import ChoiceList from './ChoiceList.vue';
import DescentPicture from './DescentPicture.vue';

const recentFiles = computedAsync(
  async () =>
    (await platform.listRecentFiles()).map(({ name, directory, key }) => ({
      title: name,
      description: directory,
      open: async () => openFiles(await platform.openRecent(key)),
    })),
  [],
);
</script>

<template>
  <p v-if="openingFileNames" class="opening muted">Opening {{ openingFileNames }}…</p>
  <div v-else class="welcome">
    <header>
      <h2>Fit a model, and watch it being found</h2>
      <p class="muted">Regression on your own files, with the optimiser in plain sight.</p>
    </header>
    <div class="start">
      <section class="drop" aria-label="Open">
        <DescentPicture class="picture" />
        <h2>Drop a data file here</h2>
        <p class="muted">
          One table, or an x file with its y file: .dat, .csv, .txt, .mat, .xlsx, .ods, .sav or .dta. The fit
          appears at once, and nothing leaves this computer.
        </p>
        <div class="row actions">
          <AppButton variant="primary" :icon="FolderOpen" @click="runCommand('open')">Open…</AppButton>
          <AppButton :icon="ClipboardPaste" @click="runCommand('paste-table')">Paste</AppButton>
          <AppButton :icon="PencilLine" @click="runCommand('new')">Draw points</AppButton>
        </div>
      </section>
      <ChoiceList v-if="recentFiles.length > 0" title="Recent" :choices="recentFiles.slice(0, 4)" one-line />
    </div>
    <ChoiceList title="Lessons" :choices="lessons" numbered />
    <ChoiceList title="Examples" :choices="examples" />
  </div>
</template>

<style scoped>
.opening {
  margin: auto;
  font-size: var(--text-large);
}

.welcome {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
  gap: var(--space-4);
  width: min(90rem, 100%);
  margin: auto;
  padding: var(--space-2) var(--space-4);
}

header {
  grid-column: 1 / -1;
  margin-bottom: var(--space-2);
  font-size: var(--text-large);
  text-align: center;

  h2 {
    font-size: 2rem;
    letter-spacing: -0.02em;
  }
}

.start {
  display: flex;
  flex-direction: column;
  gap: var(--space-4);
  min-width: 0;
}

.drop {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: var(--space-3);
  padding: var(--space-5);
  border: 1.5px dashed var(--border-strong);
  border-radius: var(--radius-large);
  background: var(--surface);
  text-align: center;
}

.picture {
  width: 17rem;
  max-width: 100%;
}

h2 {
  font-size: var(--text-title);
}

.actions {
  flex-wrap: wrap;
  justify-content: center;
}
</style>
