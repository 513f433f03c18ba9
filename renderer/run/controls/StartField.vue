<script setup lang="ts">
import { computed } from 'vue';
import { parseTheta } from '#shared/analysis/run/parse-theta';
import { InputError } from '#shared/base/notice';
import { hasDefaultStart } from '#shared/objective/default-start';
import ValidatedField from '../../components/fields/ValidatedField.vue';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { setRun, workspace } from '../../state/workspace/workspace';

const text = computed(
  () => workspace.value.run.start?.map((value) => Number(value.toPrecision(6))).join(', ') ?? '',
);

function commitStart(draft: string): string | undefined {
  const parameterCount = fitSummaryQuery.data.value?.parameters.length;
  if (draft !== '' && parameterCount === undefined) return 'A start can be set once the model has a fit';
  try {
    setRun({ start: draft === '' ? undefined : parseTheta(draft, parameterCount!) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}
</script>

<template>
  <ValidatedField
    label="Start"
    :text
    :commit="commitStart"
    :placeholder="hasDefaultStart(workspace.model) ? 'automatic' : 'all zeros'"
    title="θ at step 0, in the data’s own units"
  />
</template>
