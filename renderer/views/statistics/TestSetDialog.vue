<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import { shallowRef } from 'vue';
import type { Source } from '#shared/table/data-spec';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import ExpressionField from '../../expressions/ExpressionField.vue';
import PreviewTable from '../../expressions/PreviewTable.vue';
import { usePreview } from '../../expressions/use-preview';
import { platform } from '../../platform/platform';
import { columns } from '../../sidebar/model-selection';
import { useQuery } from '../../state/engine/use-query';
import { runUserAction } from '../../state/notifications';
import { workspace } from '../../state/workspace/workspace';
import { hasTestSet, setTestSet, testCondition } from './validation-state';

const emit = defineEmits<{ close: [] }>();

const expression = shallowRef(testCondition.value ?? '');
const { preview, error, validate } = usePreview(expression, { kind: 'filter' });
const parts = useQuery('listOtherTables', () => ({ data: workspace.value.data })).data;

function selectTestSet(testSet: { expression?: string; sources?: Source[] }): void {
  setTestSet(testSet);
  emit('close');
}

async function submitCondition(): Promise<void> {
  const text = expression.value.trim();
  if (text !== '' && (await validate())) selectTestSet({ expression: text });
}

async function chooseTestFiles(): Promise<void> {
  const files = await platform.chooseFiles([{ name: 'All files', extensions: ['*'] }]);
  if (files.length > 0) selectTestSet({ sources: files.slice(0, 2).map((file) => ({ file, options: {} })) });
}
</script>

<template>
  <AppDialog title="Choose a test set" @close="emit('close')">
    <div class="sources row">
      <AppButton
        v-for="{ label, source } in parts"
        :key="label"
        @click="selectTestSet({ sources: [source] })"
      >
        Use {{ label }}
      </AppButton>
      <AppButton :icon="FolderOpen" @click="runUserAction(chooseTestFiles)">Use another file…</AppButton>
    </div>
    <ExpressionField
      v-model="expression"
      label="Or hold out the rows where"
      :columns
      :error
      autofocus
      @submit="submitCondition"
    />
    <PreviewTable :preview result-name="Held out">
      <p>No fit sees the test set. Validation and the confusion matrix are scored on it. For example:</p>
      <p><code>year &gt;= 2020</code></p>
      <p><code>set == "test"</code></p>
    </PreviewTable>
    <template #footer>
      <AppButton v-if="hasTestSet" class="remove" @click="selectTestSet({})">Remove test set</AppButton>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" :disabled="expression.trim() === ''" @click="submitCondition"
        >Hold out</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
.sources {
  flex-wrap: wrap;
}

.remove {
  margin-right: auto;
}
</style>
