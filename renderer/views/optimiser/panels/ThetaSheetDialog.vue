<script setup lang="ts">
/** Check my θ for a CSV file of students. */
import { shallowRef } from 'vue';
import { describeStatusCounts } from '#shared/analysis/check-theta/theta-status';
import { formatCsv } from '#shared/documents/tables/csv';
import type { QueryRequest } from '#shared/engine/protocol';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import NoticeBox from '../../../components/NoticeBox.vue';
import QueryResult from '../../../components/QueryResult.vue';
import ScrollRegion from '../../../components/ScrollRegion.vue';
import { saveFile } from '../../../export/save-file';
import { useQuery } from '../../../state/engine/use-query';
import { runUserAction } from '../../../state/notifications';

const { request } = defineProps<{ request: QueryRequest<'checkThetaSheet'> }>();
defineEmits<{ close: [] }>();

const encoding = shallowRef<string>();
const query = useQuery('checkThetaSheet', () => ({ ...request, encoding: encoding.value }));
const sheet = query.data;

function exportResults(): Promise<void> {
  const header = ['student', 'theta', 'status', 'message'] as const;
  const rows = sheet.value!.rows.map((row) => header.map((field) => row[field]));
  const stem = `${request.file.name.replace(/\.\w+$/, '')} checked`;
  return saveFile(stem, { name: 'CSV', extension: 'csv' }, () => `\ufeff${formatCsv({ header, rows })}`);
}
</script>

<template>
  <AppDialog :title="`Check my θ: ${request.file.name}`" wide @close="$emit('close')">
    <QueryResult :query>
      <template v-if="sheet">
        <p role="status">{{ describeStatusCounts(sheet.rows) }}</p>
        <NoticeBox v-for="notice in sheet.notices" :key="notice.code" :notice>
          <AppButton small @click="encoding = 'windows-1252'">Read it as Excel saves it</AppButton>
        </NoticeBox>
        <ScrollRegion label="Each student’s θ">
          <table class="figures">
            <thead>
              <tr>
                <th v-for="heading in ['Student', 'θ', 'Status', 'Why']" :key="heading" scope="col">
                  {{ heading }}
                </th>
              </tr>
            </thead>
            <tbody>
              <tr v-for="({ student, theta, status, message }, index) in sheet.rows" :key="index">
                <th scope="row">{{ student || 'No name' }}</th>
                <td>{{ theta }}</td>
                <td :data-status="status">{{ status }}</td>
                <td>{{ message }}</td>
              </tr>
            </tbody>
          </table>
        </ScrollRegion>
      </template>
    </QueryResult>
    <template #footer>
      <AppButton :disabled="!sheet" @click="runUserAction(exportResults)">Export CSV…</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
th,
td {
  max-width: 28rem;
  text-align: left;
  vertical-align: top;
  white-space: normal;
  overflow-wrap: break-word;
}

[data-status] {
  color: var(--warning);
  font-weight: 500;
}

[data-status='correct'] {
  color: var(--good);
}
</style>
