<script setup lang="ts">
import { ArrowDownUp } from '@lucide/vue';
import { computed } from 'vue';
import { getFamily } from '#shared/families/registry';
import AppButton from '../components/AppButton.vue';
import SelectField from '../components/fields/SelectField.vue';
import { fitSummaryQuery } from '../state/engine/shared-queries';
import { setModel, workspace } from '../state/workspace/workspace';
import { editLevels } from '../views/data/levels/dialog-state';
import { columns } from './model-selection';

const coding = computed(() => getFamily(workspace.value.model).classLoss?.coding);
const classes = computed(() => fitSummaryQuery.data.value?.classLevels);
const isReorderable = computed(() =>
  columns.value.some(({ name, kind }) => name === workspace.value.model.response && kind === 'category'),
);
</script>

<template>
  <SelectField
    v-if="classes && coding === 'reference'"
    label="Against"
    title="The reference class, which the others are compared with"
    :options="classes.map((name) => ({ value: name, label: name }))"
    :model-value="classes[0]"
    @update:model-value="setModel({ referenceClass: $event })"
  />
  <div v-else-if="classes && coding === 'cumulative'" class="order row">
    <p class="truncate small muted" :title="classes.join(' < ')">{{ classes.join(' < ') }}</p>
    <AppButton
      v-if="isReorderable"
      variant="quiet"
      small
      :icon="ArrowDownUp"
      label="Reorder the classes"
      @click="editLevels(workspace.model.response)"
    />
  </div>
</template>

<style scoped>
.order {
  justify-content: space-between;
}
</style>
