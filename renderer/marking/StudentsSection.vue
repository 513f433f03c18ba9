<script setup lang="ts">
/** The table of students by question, beside the open submission. */
import { computed } from 'vue';
import { sumValues } from '#shared/numeric/vectors';
import { formatNumber } from '#shared/base/format';
import type { Gradebook, GradebookRow, Mark } from '#shared/documents/marking/gradebook';
import { moveFocusByKey } from '../components/arrow-focus';
import ScrollRegion from '../components/ScrollRegion.vue';
import { markingSelection, selectStudent } from './marking-state';
import SubmissionPanel from './SubmissionPanel.vue';

const { gradebook } = defineProps<{ gradebook: Gradebook }>();

const selectedRow = computed(() =>
  gradebook.rows.find(({ normalisedId }) => normalisedId === markingSelection.value?.normalisedId),
);

function getScoreClass({ points }: Mark, index: number): string {
  if (points === null) return 'unmarked';
  return points < gradebook.items[index].maxPoints ? 'partial' : 'full';
}

/** Over the answers that have been marked. */
function formatMean(getPoints: (row: GradebookRow) => number | null): string {
  const points = gradebook.rows.flatMap((row) => getPoints(row) ?? []);
  return formatNumber(sumValues(points) / points.length, 3);
}
</script>

<template>
  <p v-if="gradebook.rows.length === 0" class="muted">
    No submission counts. Not counted gives the cause for each file.
  </p>
  <div v-else class="students">
    <ScrollRegion label="Marks" class="table">
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Student</th>
            <th
              v-for="{ id, label, prompt, maxPoints } in gradebook.items"
              :key="id"
              scope="col"
              :title="prompt"
            >
              {{ label }} <span class="maximum">of {{ maxPoints }}</span>
            </th>
            <th scope="col">
              Total <span class="maximum">of {{ gradebook.maxTotal }}</span>
            </th>
          </tr>
        </thead>
        <tbody @keydown="moveFocusByKey($event, 'ArrowUp', 'ArrowDown')?.click()">
          <tr
            v-for="row in gradebook.rows"
            :key="row.normalisedId"
            :class="{ selected: row === selectedRow }"
          >
            <th scope="row">
              <button
                type="button"
                class="truncate"
                :aria-current="row === selectedRow"
                :tabindex="row === (selectedRow ?? gradebook.rows[0]) ? 0 : -1"
                :title="row.studentId"
                @click="selectStudent(row.normalisedId)"
              >
                {{ row.studentId }}
              </button>
            </th>
            <td
              v-for="(mark, index) in row.marks"
              :key="index"
              :class="getScoreClass(mark, index)"
              @click="selectStudent(row.normalisedId, mark.key.itemId)"
            >
              <span
                v-if="mark.manual?.points !== undefined"
                role="img"
                aria-label="By hand:"
                title="Marked by hand"
                >✎ </span
              >{{ mark.points ?? 'to mark' }}
            </td>
            <td class="total" @click="selectStudent(row.normalisedId)">{{ row.total }}</td>
          </tr>
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Mean</th>
            <td v-for="(_, index) in gradebook.items" :key="index">
              {{ formatMean((row) => row.marks[index].points) }}
            </td>
            <td>{{ formatMean((row) => row.total) }}</td>
          </tr>
        </tfoot>
      </table>
    </ScrollRegion>
    <SubmissionPanel :gradebook :row="selectedRow" />
  </div>
</template>

<style scoped>
.students {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: var(--space-4);
  min-height: 0;
}

@container view (width < 48rem) {
  .students {
    grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
  }
}

.table {
  scroll-padding-block: 3.5rem 2.5rem;
}

:is(thead, tfoot) {
  position: sticky;
  inset-block: 0;
  background: var(--surface);
}

tfoot {
  color: var(--text-muted);
  box-shadow: 0 -1px var(--border);
}

.maximum {
  display: block;
  font-weight: 400;
}

tbody {
  tr {
    cursor: pointer;
  }

  tr:hover {
    background: var(--surface-sunken);
  }

  tr.selected {
    background: var(--accent-soft);
  }

  th {
    padding: 0;
  }
}

button {
  display: block;
  width: 100%;
  max-width: 14rem;
  min-height: 1.86rem;
  padding: 0 var(--space-2);
  border: 0;
  background: none;
  text-align: left;
  outline-offset: -2px;
}

.partial {
  color: var(--danger);
}

.unmarked {
  color: var(--warning);
}

.total {
  font-weight: 600;
}
</style>
