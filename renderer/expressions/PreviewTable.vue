<script setup lang="ts">
/** The first rows of an expression's inputs and result. It keeps its height, so that the dialog does not move. */
import type { DefinitionPreview } from '#shared/engine/queries/expressions';

defineProps<{ preview: DefinitionPreview | null; resultName: string }>();
</script>

<template>
  <div class="preview stack">
    <template v-if="preview">
      <table class="figures" aria-label="Preview">
        <thead>
          <tr>
            <th scope="col">Row</th>
            <th v-for="name in preview.inputNames" :key="name" scope="col" class="truncate">{{ name }}</th>
            <th scope="col" class="result truncate">{{ resultName }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(cells, row) in preview.rows" :key="row">
            <th scope="row">{{ row + 1 }}</th>
            <td
              v-for="(cell, index) in cells"
              :key="index"
              class="truncate"
              :class="{ result: index === cells.length - 1 }"
            >
              {{ cell }}
            </td>
          </tr>
        </tbody>
      </table>
      <p data-reading="preview" role="status">{{ preview.summary }}</p>
    </template>
    <div v-else class="muted stack"><slot /></div>
  </div>
</template>

<style scoped>
.preview {
  height: 16rem;
}

table {
  table-layout: fixed;
}

.result {
  background: var(--accent-soft);
}

.preview :slotted(code) {
  color: var(--text);
  font-family: var(--font-code);
}
</style>
