<script setup lang="ts">
import { computedAsync } from '@vueuse/core';
import credits from '../../examples/README.md?raw';
import { description, version } from '../../package.json';
import MarkdownText from '../components/MarkdownText.vue';
import AppDialog from '../components/AppDialog.vue';
import { platform } from '../platform/platform';
import { runUserAction } from '../state/notifications';

const emit = defineEmits<{ close: [] }>();
const licences = computedAsync(() => runUserAction(() => platform.readLicences()), '');
</script>

<template>
  <AppDialog title="About Slopewise" wide @close="emit('close')">
    <p>
      <strong>Slopewise {{ version }}.</strong> {{ description }}. It is free software under the MIT licence,
      and never uses the network.
    </p>
    <div class="credits stack" tabindex="0" role="region" aria-label="Credits and licences">
      <MarkdownText :text="credits" />
      <h3>Third-party licences</h3>
      <pre>{{ licences }}</pre>
    </div>
  </AppDialog>
</template>

<style scoped>
.credits {
  flex: 1;
  min-height: 0;
  padding: var(--space-4);
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

h3 {
  margin-top: var(--space-4);
  font-size: var(--text-large);
}

pre {
  margin: 0;
  white-space: pre-wrap;
}
</style>
