<script setup lang="ts">
/** For a lesson that does not ask for an ID at its start. */
import { shallowRef } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import { handIn } from '../lesson/student-work';
import StudentIdForm from './StudentIdForm.vue';

const isOpen = shallowRef(false);

async function submit(studentId: string): Promise<void> {
  isOpen.value = !(await handIn(studentId));
}
</script>

<template>
  <AppButton small @click="isOpen = true">Hand in…</AppButton>
  <AppDialog v-if="isOpen" title="Hand in" @close="isOpen = false">
    <div class="stack">
      <p>This saves your answers, the goals that you met and the notes as one small file for your teacher.</p>
      <StudentIdForm button-label="Hand in" :submit />
    </div>
  </AppDialog>
</template>
