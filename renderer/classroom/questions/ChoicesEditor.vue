<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { useId } from 'vue';
import { MAX_CHOICES, MAX_QUESTION_TEXT_LENGTH, MIN_CHOICES } from '#shared/documents/lesson/limits';
import type { ChoiceQuestion } from '#shared/documents/lesson/question';
import AppButton from '../../components/AppButton.vue';

const question = defineModel<ChoiceQuestion>({ required: true });
const name = useId();

function updateChoices(choices: string[], choiceIndex = question.value.key!.choiceIndex): void {
  question.value = { ...question.value, choices, key: { ...question.value.key!, choiceIndex } };
}

function removeChoice(index: number): void {
  const { choices, key } = question.value;
  updateChoices(choices.toSpliced(index, 1), key!.choiceIndex - Number(index < key!.choiceIndex));
}
</script>

<template>
  <p class="muted small">Select the correct choice.</p>
  <div v-for="(choice, index) in question.choices" :key="index" class="row">
    <input
      type="radio"
      :name
      :aria-label="`Choice ${index + 1} is correct`"
      :checked="index === question.key!.choiceIndex"
      @change="updateChoices(question.choices, index)"
    />
    <input
      class="choice"
      :value="choice"
      :aria-label="`Choice ${index + 1}`"
      :maxlength="MAX_QUESTION_TEXT_LENGTH"
      size="6"
      @input="updateChoices(question.choices.with(index, ($event.target as HTMLInputElement).value))"
    />
    <AppButton
      small
      variant="quiet"
      :icon="X"
      :label="`Remove choice ${index + 1}`"
      :disabled="question.choices.length <= MIN_CHOICES || index === question.key!.choiceIndex"
      @click="removeChoice(index)"
    />
  </div>
  <AppButton
    small
    :icon="Plus"
    :disabled="question.choices.length >= MAX_CHOICES"
    @click="updateChoices([...question.choices, ''])"
  >
    Add a choice
  </AppButton>
</template>

<style scoped>
.choice {
  flex: auto;
}
</style>
