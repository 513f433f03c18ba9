<script setup lang="ts">
import { computed, shallowRef, useId } from 'vue';
import { formatPoints } from '#shared/documents/lesson/assignment';
import type { Question } from '#shared/documents/lesson/question';
import { parseAnswer } from '#shared/documents/lesson/typed-answer';
import { MAX_ANSWER_LENGTH } from '#shared/documents/submission/submission';
import AppButton from '../../components/AppButton.vue';
import MarkdownField from '../../components/fields/MarkdownField.vue';
import MarkdownText from '../../components/MarkdownText.vue';
import { answers, correctIds } from '../lesson/lesson-progress';
import AnswerFeedback from './AnswerFeedback.vue';

const props = defineProps<{ question: Question; number: number; isPractice: boolean }>();
const id = useId();

/** The answer as it was when the student last checked it or left its field. */
const committedText = shallowRef(answers.get(props.question.id) ?? '');
const text = computed({
  get: () => answers.get(props.question.id) ?? '',
  set(value) {
    answers.set(props.question.id, value);
    correctIds.delete(props.question.id);
    committedText.value = props.question.kind === 'choice' ? value : '';
  },
});
const isCommitted = computed(() => committedText.value.trim() !== '');
const isUnreadable = computed(
  () => props.question.kind === 'number' && isCommitted.value && parseAnswer(text.value).length === 0,
);

function commitAnswer(): void {
  committedText.value = text.value;
}
</script>

<template>
  <form class="stack question" role="group" :aria-labelledby="`${id}-heading`" @submit.prevent="commitAnswer">
    <div class="row heading">
      <h4 :id="`${id}-heading`" class="eyebrow">Question {{ number }}</h4>
      <span v-if="!isPractice" class="muted small">{{ formatPoints(question.points) }}</span>
    </div>
    <div :id="`${id}-prompt`"><MarkdownText :text="question.prompt" /></div>
    <div v-if="question.kind === 'choice'" role="radiogroup" :aria-labelledby="`${id}-prompt`">
      <label v-for="(choice, index) in question.choices" :key="index" class="row choice">
        <input v-model="text" type="radio" :name="id" :value="String(index)" />
        <div><MarkdownText :text="choice" /></div>
      </label>
    </div>
    <template v-else-if="question.kind === 'text'">
      <MarkdownField
        v-model="text"
        label="Your answer"
        hide-label
        :rows="3"
        placeholder="Your answer"
        :max-length="MAX_ANSWER_LENGTH"
      />
      <AppButton v-if="isPractice" small type="submit">Check</AppButton>
    </template>
    <div v-else class="row">
      <input
        v-model="text"
        class="number"
        aria-label="Your answer"
        placeholder="Such as 0.05 or 1.2e-3"
        autocomplete="off"
        spellcheck="false"
        size="6"
        :maxlength="MAX_ANSWER_LENGTH"
        :aria-invalid="isUnreadable"
        :aria-describedby="`${id}-prompt`"
        @blur="!isPractice && commitAnswer()"
      />
      <!-- Beside the field, since a line below it would move the control whose click caused the blur. -->
      <span v-if="isUnreadable" class="small unreadable" role="alert">Not a number</span>
      <AppButton v-if="isPractice" type="submit">Check</AppButton>
    </div>
    <div class="feedback" role="status">
      <AnswerFeedback
        v-if="isPractice && isCommitted && !isUnreadable"
        :key="committedText"
        :question
        :text="committedText"
      />
    </div>
  </form>
</template>

<style scoped>
.question {
  padding: var(--space-2) var(--space-3) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.heading {
  justify-content: space-between;
}

.choice {
  min-height: 24px;
  padding: calc(var(--space-1) / 2) 0;

  > div {
    min-width: 0;
  }
}

.number {
  flex: auto;
}

.feedback:empty {
  margin-top: calc(-1 * var(--space-2));
}

.unreadable {
  color: var(--danger);
}
</style>
