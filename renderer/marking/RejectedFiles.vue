<script setup lang="ts">
import { computed } from 'vue';
import { capitaliseText } from '#shared/base/format';
import type { Gradebook } from '#shared/documents/marking/gradebook';
import type { RejectedFile } from '#shared/documents/marking/marked-files';
import { selectSubmission, setFingerprintAccepted } from '#shared/documents/marking/marking';
import { normaliseStudentId } from '#shared/documents/submission/student-id';
import AppButton from '../components/AppButton.vue';
import NoticeBox from '../components/NoticeBox.vue';
import ScrollRegion from '../components/ScrollRegion.vue';
import { updateMarking } from './marking-state';

/** An archive may hold thousands of stray files, which are listed last. */
const MAX_ROWS = 1000;

const { gradebook } = defineProps<{ gradebook: Gradebook }>();

const files = computed(() =>
  gradebook.rejectedFiles.toSorted(
    (first, second) => Number(first.kind === 'stray') - Number(second.kind === 'stray'),
  ),
);
const acceptedFingerprints = computed(() =>
  gradebook.rows.flatMap((row) => (row.isOutdated ? row.fingerprint : [])),
);

function countFile({ kind, submission }: RejectedFile): void {
  const { fingerprint, studentId, checksum } = submission!;
  updateMarking((marking) =>
    kind === 'outdated'
      ? setFingerprintAccepted(marking, fingerprint, true)
      : selectSubmission(marking, normaliseStudentId(studentId), checksum),
  );
}

function rejectOutdated(): void {
  updateMarking((marking) =>
    acceptedFingerprints.value.reduce(
      (rest, fingerprint) => setFingerprintAccepted(rest, fingerprint, false),
      marking,
    ),
  );
}
</script>

<template>
  <NoticeBox
    v-if="acceptedFingerprints.length > 0"
    :notice="{
      code: 'outdated-accepted',
      severity: 'info',
      message: 'Submissions to another version of the assignment are marked against this one.',
    }"
  >
    <AppButton small @click="rejectOutdated">Stop counting them</AppButton>
  </NoticeBox>
  <p v-if="files.length === 0" class="muted">Every file counts.</p>
  <ScrollRegion v-else label="Files that are not counted">
    <table class="figures">
      <thead>
        <tr>
          <th v-for="heading in ['File', 'Student', 'Problem', 'Cause']" :key="heading" scope="col">
            {{ heading }}
          </th>
          <td />
        </tr>
      </thead>
      <tbody>
        <tr v-for="(file, index) in files.slice(0, MAX_ROWS)" :key="index">
          <th scope="row">{{ file.path }}</th>
          <td>{{ file.studentId }}</td>
          <td>{{ capitaliseText(file.kind) }}</td>
          <td>{{ file.message }}</td>
          <td>
            <AppButton v-if="file.submission" small @click="countFile(file)">
              {{ file.kind === 'outdated' ? 'Mark this version anyway' : 'Count this one instead' }}
            </AppButton>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="files.length > MAX_ROWS" class="muted">
      The other {{ files.length - MAX_ROWS }} are not listed.
    </p>
  </ScrollRegion>
</template>

<style scoped>
th,
td {
  max-width: 30rem;
  text-align: left;
  vertical-align: baseline;
  white-space: normal;
  overflow-wrap: break-word;
}
</style>
