<script setup lang="ts">
/** Checks `text` against the key of `question`, in practice mode. */
import { CircleCheck, CircleX } from '@lucide/vue';
import { computed, shallowRef, watch } from 'vue';
import { formatNumber } from '#shared/base/format';
import type { Question } from '#shared/documents/lesson/question';
import AppButton from '../../components/AppButton.vue';
import MarkdownText from '../../components/MarkdownText.vue';
import QueryResult from '../../components/QueryResult.vue';
import { useQuery } from '../../state/engine/use-query';
import { correctIds } from '../lesson/lesson-progress';
import { stepState } from './step-state';

const EXPECTED_DIGITS = 6;

const props = defineProps<{ question: Question; text: string }>();
const query = useQuery('getAnswerCheck', () => ({
  ...stepState.value,
  question: props.question,
  text: props.text,
}));
const check = query.data;
const isCorrect = computed(() => check.value?.status === 'correct');
const isRevealed = shallowRef(false);

watch(check, () => correctIds[isCorrect.value ? 'add' : 'delete'](props.question.id));
</script>

<template>
  <QueryResult :query>
    <div v-if="check" class="stack">
      <p v-if="isCorrect" class="row correct"><CircleCheck aria-hidden="true" />Correct</p>
      <template v-else-if="check.status === 'incorrect'">
        <div class="row incorrect">
          <CircleX aria-hidden="true" />Not correct
          <AppButton
            v-if="question.kind === 'number' && !isRevealed"
            small
            variant="quiet"
            @click="isRevealed = true"
          >
            Show the answer
          </AppButton>
        </div>
        <p v-if="check.mistakes.length > 1" class="small">Each of these gives your number:</p>
        <p v-for="{ name, title, why } in check.mistakes" :key="name" class="small">
          <strong>{{ title }}.</strong> {{ why }}
        </p>
        <p v-if="isRevealed">The answer is {{ formatNumber(check.expected, EXPECTED_DIGITS) }}.</p>
      </template>
      <p v-else-if="check.status === 'unmarked'" class="muted small">
        {{
          question.key?.explanation
            ? 'Compare your answer with this one:'
            : 'Only your teacher can mark this answer.'
        }}
      </p>
      <MarkdownText
        v-if="question.key?.explanation && (isCorrect || isRevealed || check.status === 'unmarked')"
        :text="question.key.explanation"
      />
    </div>
  </QueryResult>
</template>

<style scoped>
.correct,
.incorrect {
  flex-wrap: wrap;
  font-weight: 600;
}

.correct {
  color: var(--good);
}

.incorrect {
  color: var(--danger);

  button {
    margin-left: auto;
  }
}
</style>
