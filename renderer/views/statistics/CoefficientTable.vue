<script setup lang="ts">
import { computed } from 'vue';
import type { Coefficient } from '#shared/analysis/inference/coefficients';
import type { Inference } from '#shared/analysis/inference/inference';
import { buildCoefficientColumns } from '#shared/documents/tables/coefficients';
import { useIncrementalList } from '../../components/use-incremental-list';
import ScrollRegion from '../../components/ScrollRegion.vue';

const props = defineProps<{ inference: Inference }>();

const columns = computed(() => buildCoefficientColumns(props.inference));
const hasColumn = (key: keyof Coefficient): boolean => columns.value.some((column) => column.key === key);
const terms = useIncrementalList(() => props.inference.terms);
</script>

<template>
  <ScrollRegion label="Coefficient table">
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Term</th>
          <th v-for="{ key, heading } in columns" :key scope="col">{{ heading }}</th>
        </tr>
      </thead>
      <tbody v-for="(term, index) in terms" :key="index">
        <tr>
          <th scope="rowgroup">{{ term.label }}</th>
          <td v-for="{ key, cells } in columns" :key :class="key">{{ cells[index] }}</td>
        </tr>
        <tr>
          <td :colspan="columns.length + 1" class="sentence muted">{{ term.sentence }}</td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
  <p v-if="hasColumn('standardError')" class="muted small">
    The standard error is how much an estimate would vary from one sample to the next.
    <template v-if="hasColumn('pValue')">
      {{ inference.statisticName }} is the estimate over its standard error, and p is how often a term with no
      real effect would give one so far from 0.
    </template>
    An association need not be a cause.
  </p>
</template>

<style scoped>
tbody {
  border-bottom: 1px solid var(--border);

  tr:first-child > * {
    padding-block: var(--space-2) 0;
    border-bottom: 0;
  }
}

tbody th,
.estimate {
  font-weight: 600;
}

tbody th {
  min-width: 6rem;
  overflow-wrap: anywhere;
  white-space: normal;
}

thead th,
.confidenceInterval,
.ratioInterval {
  white-space: normal;
}

thead th {
  vertical-align: bottom;
}

tbody :is(th, td) {
  vertical-align: top;
}

.sentence {
  padding-block: 0 var(--space-2);
  font-variant-numeric: normal;
  overflow-wrap: anywhere;
  white-space: normal;
}

p {
  padding: var(--space-1) var(--space-2);
}

@container view (width < 60rem) {
  p,
  th,
  td {
    padding-inline: var(--space-1);
  }
}
</style>
