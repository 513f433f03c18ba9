<script setup lang="ts">
/** Shows the row filter beside every view, since it affects every result. */
import { Funnel, X } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../components/AppButton.vue';
import { editFilter } from '../expressions/dialog-state';
import { tableSummaryQuery } from '../state/engine/shared-queries';
import { addEdit } from '../state/workspace/workspace';

const filter = computed(() => tableSummaryQuery.data.value?.filter);
</script>

<template>
  <div v-if="filter" class="filter row">
    <AppButton
      class="edit"
      variant="quiet"
      small
      :icon="Funnel"
      :title="`Edit the filter ${filter.expression}`"
      @click="editFilter"
    >
      <span class="visually-hidden">Rows where </span>
      <span class="truncate" data-reading="filter">{{ filter.expression }}</span>
    </AppButton>
    <AppButton
      variant="quiet"
      small
      :icon="X"
      label="Remove the filter"
      @click="addEdit({ kind: 'filter' })"
    />
  </div>
</template>

<style scoped>
.filter {
  gap: 0;
  border-radius: var(--radius);
  background: var(--accent-soft);
}

.filter .edit {
  flex: 1;
  justify-content: flex-start;
  min-width: 0;
}
</style>
