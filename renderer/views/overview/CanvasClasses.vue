<script setup lang="ts">
import { computed } from 'vue';
import { appendEdit } from '#shared/documents/workspace/changes';
import { getFamily } from '#shared/families/registry';
import type { Edit } from '#shared/table/data-spec';
import AppButton from '../../components/AppButton.vue';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction } from '../../state/notifications';
import { dataError } from '../../state/engine/shared-queries';
import { getRowRecord } from '../../state/workspace/row-records';
import { modelRequest, updateWorkspace, workspace } from '../../state/workspace/workspace';

/** Points drawn for a linear model have continuous responses, and a classifier needs 0 and 1. */
const needsClasses = computed(() => {
  const { data, model } = workspace.value;
  return (
    data.sources.length === 0 && getFamily(model).hasClasses && dataError.value?.code === 'too-many-classes'
  );
});

async function splitIntoClasses(): Promise<void> {
  const { data, model } = modelRequest.value;
  const classes = await runQuery('splitResponse', { data, model });
  if (data !== workspace.value.data) return;
  const edits = classes.flatMap((value, row): Edit[] =>
    Number.isNaN(value)
      ? []
      : [{ kind: 'set', record: getRowRecord(row), cells: [{ column: model.response, value }] }],
  );
  updateWorkspace((current) => edits.reduce((edited, edit) => appendEdit(edited, edit), current));
}
</script>

<template>
  <AppButton v-if="needsClasses" variant="primary" @click="runUserAction(splitIntoClasses)">
    Make the upper points 1 and the lower points 0
  </AppButton>
</template>
