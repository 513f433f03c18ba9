<script setup lang="ts">
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { setStatistics, workspace } from '../../state/workspace/workspace';
import { hasTestSet } from './validation-state';

const options = [
  { value: 'test', label: 'Test set' },
  { value: 'training', label: 'Training rows' },
] as const;
</script>

<template>
  <SegmentedControl
    v-if="hasTestSet"
    label="Rows to classify"
    small
    :options
    :model-value="workspace.statistics.classifiesTraining ? 'training' : 'test'"
    @update:model-value="setStatistics({ classifiesTraining: $event === 'training' })"
  />
</template>
