<script setup lang="ts">
/** One answer or goal of a submission, with the fields for the teacher's mark. */
import { computed, nextTick } from 'vue';
import { describeStatus, type GradebookRow, type Mark } from '#shared/documents/marking/gradebook';
import type { MarkItem } from '#shared/documents/marking/marked-files';
import { changeManualMark, type ManualMark, MAX_COMMENT_LENGTH } from '#shared/documents/marking/marking';
import AppButton from '../components/AppButton.vue';
import NumberField from '../components/fields/NumberField.vue';
import ValidatedField from '../components/fields/ValidatedField.vue';
import MarkdownText from '../components/MarkdownText.vue';
import { openScratchWorkspace } from '../document/scratch-workspace';
import { runQuery } from '../state/engine/engine-client';
import { runUserAction } from '../state/notifications';
import { documentId, workspace } from '../state/workspace/workspace';
import { inspectionLabel, markingSelection, updateMarking } from './marking-state';

const { item, row, mark } = defineProps<{ item: MarkItem; row: GradebookRow; mark: Mark }>();
const emit = defineEmits<{ marked: [] }>();

const isText = computed(() => item.question?.kind === 'text');
const modelAnswer = computed(() => isText.value && item.question!.key?.explanation);

function changeMark(change: Pick<ManualMark, 'points' | 'comment'>): void {
  updateMarking((marking) => changeManualMark(marking, mark.key, change));
}

function commitComment(comment: string): string | undefined {
  if (comment.length > MAX_COMMENT_LENGTH) return `The limit is ${MAX_COMMENT_LENGTH} characters`;
  changeMark({ comment: comment || undefined });
}

/** Enter in the points of an answer that needs a mark goes on to the next such answer. */
async function continueMarking(): Promise<void> {
  await nextTick();
  if (mark.automaticPoints === null && mark.points !== null) emit('marked');
}

async function showStudentState(): Promise<void> {
  const [{ data, lesson }, initialDocumentId] = [workspace.value, documentId.value];
  const [{ studentId, fingerprint, normalisedId }, { stepIndex, id: itemId }, { setup }] = [row, item, mark];
  const state = await runQuery('getStudentState', {
    data,
    lesson: lesson!,
    studentId,
    fingerprint,
    stepIndex,
    setup,
  });
  if (documentId.value !== initialDocumentId) return;
  markingSelection.value = { normalisedId, itemId };
  openScratchWorkspace(state);
  inspectionLabel.value = setup
    ? `This is the state that ${studentId} handed in for ${item.label}.`
    : `This is step ${stepIndex + 1} on the data of ${studentId}.`;
}
</script>

<template>
  <div class="item stack" role="group" :aria-label="item.label" data-item>
    <div class="row">
      <h4>{{ item.label }}</h4>
      <span v-if="!isText || mark.status === 'blank'" class="status" :class="mark.status">{{
        describeStatus(mark, item)
      }}</span>
      <AppButton
        v-if="mark.setup || item.question?.kind === 'number'"
        small
        variant="quiet"
        @click="runUserAction(showStudentState)"
      >
        {{ mark.setup ? 'Show their state' : 'Show their data' }}
      </AppButton>
    </div>
    <MarkdownText class="muted" :text="item.prompt" />
    <p v-if="mark.answer.trim()" class="answer">{{ mark.answer }}</p>
    <p v-if="mark.expected && mark.status !== 'correct'">The right answer: {{ mark.expected }}</p>
    <p v-if="mark.reason">{{ mark.reason }}</p>
    <p v-for="{ title } in mark.mistakes" :key="title">Likely mistake: {{ title }}</p>
    <MarkdownText v-if="modelAnswer" class="muted small" :text="`Model answer: ${modelAnswer}`" />
    <p v-if="mark.supersededManual" class="unmarked">
      You marked another answer of theirs:
      {{
        [mark.supersededManual.points, mark.supersededManual.comment]
          .filter((part) => part !== undefined)
          .join(', ')
      }}
    </p>
    <div class="fields">
      <ValidatedField label="Comment" :text="mark.manual?.comment ?? ''" :commit="commitComment" />
      <NumberField
        class="points"
        :label="`Points of ${item.maxPoints}`"
        :placeholder="String(mark.automaticPoints ?? '')"
        :minimum="0"
        :maximum="item.maxPoints"
        :model-value="mark.manual?.points"
        @update:model-value="changeMark({ points: $event })"
        @keydown.enter="continueMarking"
      />
    </div>
  </div>
</template>

<style scoped>
.item {
  gap: var(--space-1);
  margin-top: var(--space-2);
  padding: var(--space-2) var(--space-1) var(--space-1);
  border-top: 1px solid var(--border);
}

.row > button {
  margin-left: auto;
  color: var(--accent);
}

.status {
  color: var(--danger);
  font-weight: 500;
}

.correct {
  color: var(--good);
}

.unmarked {
  color: var(--warning);
}

.answer {
  padding: var(--space-1) var(--space-2);
  overflow: clip;
  border-radius: var(--radius);
  background: var(--surface-sunken);
  white-space: pre-wrap;
}

.fields {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 10rem;
  align-items: start;
  gap: var(--space-3);
}
</style>
