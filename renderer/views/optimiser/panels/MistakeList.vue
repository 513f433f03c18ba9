<script setup lang="ts">
import type { MistakeMatch } from '#shared/analysis/check-theta/check-theta';
import SegmentedControl from '../../../components/fields/SegmentedControl.vue';
import { codeLanguage } from './panel-state';

defineProps<{ matches: MistakeMatch[] }>();

const languages = [
  { value: 'octave', label: 'MATLAB' },
  { value: 'python', label: 'Python' },
] as const;
</script>

<template>
  <div v-if="matches.length" class="mistakes stack">
    <details v-for="match in matches" :key="match.name" :open="matches.length === 1">
      <summary>{{ match.title }}</summary>
      <div class="stack">
        <p>{{ match.why }}</p>
        <div class="row">
          <span class="eyebrow">The right code</span>
          <SegmentedControl v-model="codeLanguage" label="Language" :options="languages" small />
        </div>
        <pre><code>{{ match.code[codeLanguage] }}</code></pre>
      </div>
    </details>
  </div>
</template>

<style scoped>
.mistakes,
.stack {
  gap: var(--space-1);
}

summary {
  min-height: 24px;
  font-weight: 600;
}

.row {
  justify-content: space-between;
}

pre {
  margin: 0;
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  font-size: inherit;
  white-space: pre-wrap;
}
</style>
