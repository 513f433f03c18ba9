<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { formatCount } from '#shared/base/format';
import AppButton from '../components/AppButton.vue';
import CheckField from '../components/fields/CheckField.vue';
import { candidateColumns, selectedPredictors, setPredictors } from './model-selection';
import PredictorOptions from './PredictorOptions.vue';

const MAX_UNSCROLLED_COLUMNS = 5;
const MAX_VISIBLE_COLUMNS = 30;

const filter = shallowRef('');
const matchingColumns = computed(() => {
  const text = filter.value.trim().toLowerCase();
  return candidateColumns.value.filter(({ name }) => name.toLowerCase().includes(text));
});

function setColumnsSelected(names: string[], isSelected: boolean | undefined): void {
  setPredictors(
    names.map((column) => [
      column,
      isSelected ? (selectedPredictors.value.get(column) ?? { column }) : undefined,
    ]),
  );
}

const selectAll = (): void =>
  setColumnsSelected(
    matchingColumns.value.filter(({ kind }) => kind !== 'label').map(({ name }) => name),
    true,
  );
const deselectAll = (): void =>
  setColumnsSelected(
    matchingColumns.value.map(({ name }) => name),
    false,
  );
</script>

<template>
  <div class="field predictors" role="group" aria-label="Predictors">
    <div class="heading">
      <span>From</span>
      <template v-if="candidateColumns.length > MAX_UNSCROLLED_COLUMNS">
        <AppButton small @click="selectAll">All</AppButton>
        <AppButton small @click="deselectAll">None</AppButton>
      </template>
    </div>
    <div class="choices">
      <input
        v-if="candidateColumns.length > MAX_VISIBLE_COLUMNS"
        v-model="filter"
        type="search"
        aria-label="Find a column"
        :placeholder="`${formatCount(selectedPredictors.size)} of ${formatCount(candidateColumns.length)} · find`"
      />
      <ul :class="{ long: candidateColumns.length > MAX_UNSCROLLED_COLUMNS }">
        <li v-for="column in matchingColumns.slice(0, MAX_VISIBLE_COLUMNS)" :key="column.name" class="row">
          <CheckField
            class="name"
            :label="column.name"
            :title="column.description"
            :model-value="selectedPredictors.has(column.name)"
            @update:model-value="setColumnsSelected([column.name], $event)"
          />
          <PredictorOptions
            v-if="selectedPredictors.has(column.name)"
            :column
            :predictor="selectedPredictors.get(column.name)!"
          />
        </li>
        <li v-if="matchingColumns.length > MAX_VISIBLE_COLUMNS" class="muted small">
          {{ formatCount(matchingColumns.length - MAX_VISIBLE_COLUMNS) }} more: find one by name
        </li>
        <li v-if="matchingColumns.length === 0" class="muted none">No other column</li>
      </ul>
    </div>
  </div>
</template>

<style scoped>
.predictors {
  align-items: start;
}

.heading,
.choices {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
}

.heading > span,
.none {
  line-height: var(--control-height);
}

ul {
  padding: 0;
  list-style: none;

  &.long {
    position: relative;
    max-height: max(8.2rem, 100vh - 40.5rem);
    padding-left: var(--space-1);
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
}

li {
  gap: var(--space-1);
}

.name {
  flex: 1 1 auto;
}
</style>
