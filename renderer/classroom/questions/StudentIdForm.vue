<script setup lang="ts">
import { shallowRef, useId } from 'vue';
import { MAX_STUDENT_ID_LENGTH, normaliseStudentId } from '#shared/documents/submission/student-id';
import AppButton from '../../components/AppButton.vue';
import { runUserAction } from '../../state/notifications';

const props = defineProps<{ buttonLabel: string; submit(studentId: string): Promise<unknown> }>();
const id = useId();
const text = shallowRef('');
const isBlank = shallowRef(false);
const isPending = shallowRef(false);

async function submitId(): Promise<void> {
  isBlank.value = normaliseStudentId(text.value) === '';
  if (isBlank.value || isPending.value) return;
  isPending.value = true;
  await runUserAction(() => props.submit(text.value.trim())).finally(() => (isPending.value = false));
}
</script>

<template>
  <form class="stack" :aria-busy="isPending" @submit.prevent="submitId">
    <label :for="id">Your student ID</label>
    <div class="row">
      <input
        :id
        v-model="text"
        :maxlength="MAX_STUDENT_ID_LENGTH"
        autocomplete="off"
        spellcheck="false"
        size="6"
        :aria-invalid="isBlank"
        @input="isBlank = false"
      />
      <AppButton type="submit" variant="primary">{{ buttonLabel }}</AppButton>
    </div>
    <p v-if="isBlank" class="small" role="alert">Type the ID that your teacher knows you by.</p>
  </form>
</template>

<style scoped>
form {
  gap: var(--space-1);
}

input {
  flex: auto;
}

p {
  color: var(--danger);
}
</style>
