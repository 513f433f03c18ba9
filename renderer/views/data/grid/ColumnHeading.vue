<script setup lang="ts">
import { ArrowDown, ArrowUp, ArrowUpDown, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import type { ColumnOutline } from '#shared/engine/queries/data';
import { workspace } from '../../../state/workspace/workspace';
import { columnKindLabels } from '../format-cells';
import { editLevels } from '../levels/dialog-state';
import { cycleGridSort, gridSort } from './grid-settings';

/** Its buttons are for the pointer: the Column menu has the same actions. */
const props = defineProps<{
  column: ColumnOutline;
  index: number;
  label: string;
  withDescription: boolean;
}>();

const sort = computed(() => (gridSort.value?.column === props.index ? gridSort.value : undefined));

const role = computed(() => {
  const { response, predictors, weights, trials } = workspace.value.model;
  const { name } = props.column;
  if (name === response) return 'response';
  if (name === weights || name === trials) return name === weights ? 'weights' : 'trials';
  return predictors.some(({ column }) => column === name) ? 'predictor' : '';
});
</script>

<template>
  <p class="row name">
    <span :title="column.name">{{ label }}</span>
    <TriangleAlert
      v-if="column.problem"
      role="img"
      :aria-hidden="false"
      :aria-label="column.problem.message"
    />
    <button
      type="button"
      class="sort"
      :class="{ sorted: sort }"
      tabindex="-1"
      :title="`Sort by ${column.name}`"
      @click="cycleGridSort(index)"
      @dblclick.stop
    >
      <component :is="!sort ? ArrowUpDown : sort.isDescending ? ArrowDown : ArrowUp" aria-hidden="true" />
    </button>
  </p>
  <p v-if="withDescription" class="description small muted truncate" :title="column.description">
    {{ column.description }}
  </p>
  <p class="row small kind">
    <span v-if="column.definition" class="muted truncate" :title="column.definition.expression"
      >= {{ column.definition.expression }}</span
    >
    <button
      v-else-if="column.isCoded || column.kind === 'category'"
      type="button"
      class="levels truncate"
      tabindex="-1"
      :title="column.isCoded ? 'Its numbers may be codes. Make them categories…' : 'Edit its levels…'"
      @click="editLevels(column.name)"
      @dblclick.stop
    >
      {{ column.isCoded ? 'Codes?' : columnKindLabels.category }}
    </button>
    <span v-else class="muted truncate">{{ columnKindLabels[column.kind] }}</span>
    <span v-if="role" class="role" :class="role">{{ role }}</span>
  </p>
</template>

<style scoped>
p {
  justify-content: space-between;
}

.name {
  flex: 1;
  align-items: start;
  font-weight: 600;
  line-height: 1.3;
  overflow-wrap: anywhere;
  text-align: left;
}

.name > span {
  flex: 1;
  min-width: 0;
}

.name > svg {
  color: var(--warning);
}

.description {
  min-height: 1lh;
}

button {
  padding: 0;
  border: 0;
  background: none;
  color: var(--text-muted);
  cursor: pointer;

  &:hover,
  &.sorted {
    color: var(--accent);
  }
}

.sort {
  display: flex;
  margin: calc(-1 * var(--space-1));
  padding: var(--space-1);

  &:not(.sorted, .cell:hover *, .active *) {
    opacity: 0;
  }
}

.levels {
  text-decoration: underline dotted;
}

.role {
  padding: 0 var(--space-2);
  border-radius: var(--radius-large);
  background: var(--accent-soft);
  color: var(--accent);

  &.response {
    background: var(--accent);
    color: var(--on-accent);
  }
}
</style>
