<script setup lang="ts">
import { computed } from 'vue';
import { formatQuantity, formatCount, formatNumber } from '#shared/base/format';
import { shortenLabels } from '#shared/base/shorten-labels';
import type { ColumnOutline } from '#shared/engine/queries/data';
import { formatIsoDate } from '#shared/table/cells/date';
import type { ColumnSummary } from '#shared/table/summarise-column';

/** A column's histogram and summary statistics. */
const props = defineProps<{ column: ColumnOutline; summary?: ColumnSummary }>();

const MAX_LEVEL_LENGTH = 15;

const barHeights = computed(() => {
  const binCounts = props.summary?.counts ?? [];
  const counts = props.column.levels ? binCounts.toSorted((a, b) => b - a) : binCounts;
  const maxCount = Math.max(...counts);
  // A minimum height keeps every non-empty bin visible.
  return counts.map((count) => (count === 0 ? 0 : Math.max(0.06, count / maxCount)));
});

const statistics = computed((): string[][] => {
  const { kind, levels } = props.column;
  const { spread, counts = [] } = props.summary ?? {};
  if (levels && counts.length > 0) {
    const ranked = shortenLabels(levels, MAX_LEVEL_LENGTH)
      .map((level, index) => ({ level, count: counts[index] }))
      .sort((a, b) => b.count - a.count);
    const visibleLevels = ranked
      .slice(0, levels.length > 4 ? 3 : 4)
      .map(({ level, count }) => [level, formatCount(count)]);
    return levels.length > 4
      ? [...visibleLevels, [formatQuantity(levels.length - 3, 'more level'), '']]
      : visibleLevels;
  }
  if (!spread) return [];
  const visibleLevels = (value: number): string =>
    kind === 'date' ? formatIsoDate(Math.floor(value)) : formatNumber(value);
  return [
    ['Mean', visibleLevels(spread.mean)],
    ['SD', formatNumber(spread.standardDeviation) + (kind === 'date' ? ' days' : '')],
    ['Min', visibleLevels(spread.minimum)],
    ['Max', visibleLevels(spread.maximum)],
  ];
});
</script>

<template>
  <div class="statistics small">
    <svg :viewBox="`0 0 ${Math.max(barHeights.length, 6)} 1`" preserveAspectRatio="none" aria-hidden="true">
      <rect
        v-for="(height, index) in barHeights"
        :key="index"
        :x="index"
        :y="1 - height"
        width="0.86"
        :height
      />
    </svg>
    <p v-for="[name, value] in statistics" :key="name" class="row">
      <span class="muted truncate" :title="name">{{ name }}</span> <span>{{ value }}</span>
    </p>
    <p class="row missing">
      <span class="muted">Missing</span>
      <span :class="{ nonzero: column.missingCount > 0 }">{{ formatCount(column.missingCount) }}</span>
    </p>
  </div>
</template>

<style scoped>
.statistics {
  display: flex;
  flex-direction: column;
  height: 8.4rem;
  line-height: 1.35;
}

svg {
  flex: none;
  height: 1.9rem;
  margin: var(--space-1) 0;
  fill: var(--accent);
  opacity: 0.7;
}

p {
  justify-content: space-between;
}

.missing {
  margin-top: auto;
}

.nonzero {
  color: var(--warning);
  font-weight: 600;
}
</style>
