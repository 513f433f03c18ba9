<script setup lang="ts">
/** The teacher's choice of how each student's ID makes their data. */
import { computed } from 'vue';
import { setStudentDataMethod } from '#shared/documents/lesson/changes';
import { createWorkspace } from '#shared/documents/workspace/changes';
import SelectField from '../../components/fields/SelectField.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { useQuery } from '../../state/engine/use-query';
import { updateWorkspace, workspace } from '../../state/workspace/workspace';

const source = computed(() => workspace.value.data.sources.at(0));
const method = computed({
  get: () => workspace.value.lesson?.studentData ?? 'same',
  set: (value) =>
    updateWorkspace((current) => setStudentDataMethod(current, value === 'same' ? undefined : value)),
});
const options = computed(() => [
  { value: 'same' as const, label: 'The same for all' },
  {
    value: 'resample' as const,
    label: `A resample each${source.value ? '' : ' (not for drawn points)'}`,
    disabled: !source.value,
  },
  {
    value: 'simulation' as const,
    label: `A simulation each${source.value?.simulation ? '' : ' (start from Simulate data…)'}`,
    disabled: !source.value?.simulation,
  },
]);
const descriptions = {
  resample:
    'Each ID draws as many rows from yours, with replacement. Rows that a step edits or excludes stay.',
  simulation: 'Each ID draws new rows from your simulation, which the hand-out holds.',
};

// The request omits the texts and the window's state, so that typing or dragging does not repeat it.
const { data: isConstrained } = useQuery('isStudentDataConstrained', () => {
  const { data, lesson } = workspace.value;
  if (!lesson?.studentData) return null;
  const steps = lesson.steps.map(({ setup }) => ({ title: '', text: '', goal: [], explanation: '', setup }));
  const base = createWorkspace({ sources: data.sources, edits: [] }, steps[0].setup.model);
  return {
    workspace: { ...base, lesson: { title: '', position: 0, steps, studentData: lesson.studentData } },
  };
});
const constraintNotice = {
  code: 'student-data-constrained',
  severity: 'warning',
  message:
    'Few draws let every step fit as yours does, so students will get much or all of your own data. Use more rows or fewer terms.',
} as const;
</script>

<template>
  <SelectField v-model="method" label="Data" :options />
  <p v-if="method !== 'same'" class="muted small">{{ descriptions[method] }}</p>
  <NoticeBox v-if="isConstrained" :notice="constraintNotice" />
</template>
