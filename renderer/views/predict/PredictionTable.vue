<script setup lang="ts">
import { formatCount } from '#shared/base/format';
import type { QueryResponse } from '#shared/engine/protocol';
import ScrollRegion from '../../components/ScrollRegion.vue';

defineProps<{ page: QueryResponse<'predictFile'> }>();
</script>

<template>
  <ScrollRegion label="Predictions">
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Row</th>
          <th v-for="({ heading, role }, index) in page.columns" :key="index" scope="col" :class="role">
            {{ heading }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cells, offset) in page.rows" :key="offset">
          <th scope="row" class="muted">{{ formatCount(page.start + offset + 1) }}</th>
          <td v-for="(cell, index) in cells" :key="index" :class="page.columns[index].role">{{ cell }}</td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
</template>

<style scoped>
thead th {
  position: sticky;
  top: 0;
  background: var(--surface);
}

td.value {
  background: var(--accent-soft);
  font-weight: 600;
}

.note {
  padding-left: var(--space-4);
  text-align: left;
}

td.note {
  color: var(--warning);
}
</style>
