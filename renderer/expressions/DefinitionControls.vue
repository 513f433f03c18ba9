<script setup lang="ts">
/** The Data view's buttons for computed columns and the filter. */
import { Funnel, SquareFunction } from '@lucide/vue';
import { computed } from 'vue';
import type { TableSummary } from '#shared/engine/queries/data';
import AppButton from '../components/AppButton.vue';
import AppMenu, { type MenuItem } from '../components/AppMenu.vue';
import { editDefinition, editFilter } from './dialog-state';

const props = defineProps<{ table: TableSummary }>();

const editItems = computed(() =>
  props.table.columns.flatMap(({ name, definition }): MenuItem[] =>
    definition ? [{ label: `Edit ${name}…`, run: () => editDefinition(name) }] : [],
  ),
);
</script>

<template>
  <AppButton :icon="SquareFunction" @click="editDefinition()">Compute column</AppButton>
  <AppMenu
    v-if="editItems.length > 0"
    label="Computed columns"
    :text="`${editItems.length} computed`"
    :items="editItems"
  />
  <AppButton :icon="Funnel" @click="editFilter">{{ table.filter ? 'Edit filter' : 'Filter rows' }}</AppButton>
</template>
