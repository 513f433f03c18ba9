<script setup lang="ts">
import { computed } from 'vue';
import { formatCount, formatQuantity } from '#shared/base/format';
import type { Gradebook } from '#shared/documents/marking/gradebook';
import { groupWrongAnswers } from '#shared/documents/marking/wrong-answers';
import AppButton from '../components/AppButton.vue';
import MarkdownText from '../components/MarkdownText.vue';
import ScrollRegion from '../components/ScrollRegion.vue';
import { selectStudent } from './marking-state';

const MAX_GROUPS = 5;
const MAX_EXAMPLES = 3;

const { gradebook } = defineProps<{ gradebook: Gradebook }>();

const entries = computed(() =>
  gradebook.items.flatMap((item, index) => {
    const groups = groupWrongAnswers(gradebook, index);
    const countStudents = (start: number): number => groups.slice(start).flatMap(({ rows }) => rows).length;
    if (groups.length === 0) return [];
    return {
      item,
      groups: groups.slice(0, MAX_GROUPS),
      wrongCount: countStudents(0),
      otherCount: countStudents(MAX_GROUPS),
    };
  }),
);

const formatAnswers = (answers: string[]): string =>
  answers.slice(0, MAX_EXAMPLES).join(' · ') + (answers.length > MAX_EXAMPLES ? ' …' : '');
</script>

<template>
  <p v-if="entries.length === 0" class="muted">No answer is wrong.</p>
  <ScrollRegion v-else label="The commonest wrong answers">
    <section v-for="{ item, groups, wrongCount, otherCount } in entries" :key="item.id" class="stack">
      <h3>
        {{ item.label }}: {{ formatCount(wrongCount) }} of {{ formatCount(gradebook.rows.length) }} wrong
      </h3>
      <MarkdownText class="muted" :text="item.prompt" />
      <table class="figures">
        <thead>
          <tr>
            <th scope="col" class="count">Students</th>
            <th scope="col">Answer</th>
            <th scope="col">Likely mistake</th>
            <th scope="col" class="example">For example</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ answers, mistakes, reason, rows }, index) in groups" :key="index">
            <td>{{ formatCount(rows.length) }}</td>
            <td>
              <div class="answers">{{ formatAnswers(answers) || '–' }}</div>
            </td>
            <td>
              <p v-for="{ title, why } in mistakes" :key="title">
                {{ title }}. <span class="muted">{{ why }}</span>
              </p>
              <template v-if="mistakes.length === 0">{{ reason ?? '–' }}</template>
            </td>
            <td>
              <AppButton small @click="selectStudent(rows[0].normalisedId, item.id)">
                <span class="truncate">{{ rows[0].studentId }}</span>
              </AppButton>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-if="otherCount > 0" class="muted small">
        {{ formatQuantity(otherCount, 'other student') }} gave other wrong answers.
      </p>
    </section>
  </ScrollRegion>
</template>

<style scoped>
section {
  gap: var(--space-1);
  max-width: 70rem;
  margin-bottom: var(--space-5);
}

table {
  table-layout: fixed;
}

th,
td {
  text-align: left;
  vertical-align: baseline;
  white-space: normal;
  overflow-wrap: anywhere;
}

.count {
  width: 5.5rem;
}

.example {
  width: 10rem;
}

.answers {
  max-height: 3lh;
  overflow: clip;
}
</style>
