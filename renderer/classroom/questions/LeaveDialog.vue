<script setup lang="ts">
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import { runUserAction } from '../../state/notifications';
import { studentId } from '../lesson/lesson-progress';
import { canKeepDraft, handIn } from '../lesson/student-work';

const emit = defineEmits<{ answer: [isLeaving: boolean] }>();

async function handInAndLeave(): Promise<void> {
  if (await handIn()) emit('answer', true);
}
</script>

<template>
  <AppDialog title="Hand in your work?" @close="emit('answer', false)">
    <p>
      You have work that is not handed in.
      <template v-if="canKeepDraft"
        >If you leave, it stays on this computer, and comes back with the ID {{ studentId }}.</template
      >
      <template v-else>If you leave, it is lost.</template>
    </p>
    <template #footer>
      <AppButton @click="emit('answer', true)">Leave</AppButton>
      <AppButton @click="emit('answer', false)">Cancel</AppButton>
      <AppButton variant="primary" autofocus @click="runUserAction(handInAndLeave)">Hand in</AppButton>
    </template>
  </AppDialog>
</template>
