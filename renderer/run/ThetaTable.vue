<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { formatNumber } from '#shared/base/format';
import { getRunLetter } from '#shared/plots/palette';
import AppButton from '../components/AppButton.vue';
import { useIncrementalList } from '../components/use-incremental-list';
import { fitSummaryQuery } from '../state/engine/shared-queries';
import { workspace } from '../state/workspace/workspace';
import RunName from './RunName.vue';
import TermHeading from './TermHeading.vue';
import type { SlottedRunSummary } from './use-runs';
import { hasQuadraticPenalty } from '#shared/penalties/registry';

const props = defineProps<{ runs: SlottedRunSummary[]; width: number }>();

/** Widths in rem, for estimating how many digits fit. */
const [DIGIT_WIDTH, LETTER_WIDTH, PADDING, MIN_WIDTH, MAX_HEADING_WIDTH] = [0.62, 0.53, 1.05, 2.4, 9];
/** Laying out hundreds of rows on every change of the run would block the main thread. */
const MAX_COLLAPSED_TERMS = 50;

const fit = fitSummaryQuery.data;
const isExpanded = shallowRef(false);
const parameters = useIncrementalList(
  () => fit.value?.parameters.slice(0, isExpanded.value ? undefined : MAX_COLLAPSED_TERMS) ?? [],
);
// While a new model is computed, the runs may still be those of the old one.
const currentRuns = computed(() =>
  props.runs.filter((run) => run.theta.length === fit.value?.parameters.length),
);
const hasManyRuns = computed(() => currentRuns.value.length > 2);
const hasScaledColumn = ({ scaledTheta, slot }: SlottedRunSummary): boolean =>
  !!scaledTheta && (slot === 0 || !hasManyRuns.value);

interface ThetaColumn {
  values: number[];
  heading: string;
  slot?: number;
  style?: 'best' | 'muted';
}

const thetaColumns = computed((): ThetaColumn[] => [
  {
    values: fit.value!.theta,
    heading:
      fit.value!.status === 'separated' ? 'Boundary' : fit.value!.parameterValues ? 'Best found' : 'Best fit',
    style: 'best',
  },
  ...currentRuns.value.flatMap((run): ThetaColumn[] => [
    { values: run.theta, heading: getRunLetter(run.slot), slot: run.slot },
    ...(hasScaledColumn(run)
      ? [{ values: run.scaledTheta!, heading: `${getRunLetter(run.slot)}, scaled`, style: 'muted' as const }]
      : []),
  ]),
]);

/** Cached, since `getComputedStyle` forces a style recalculation. */
const widthInRem = computed(
  () => (props.width || Infinity) / parseFloat(getComputedStyle(document.documentElement).fontSize),
);

/** Groups the columns into tables that each fit the width, so that no number is clipped. */
function packColumns(digits: number): ThetaColumn[][] {
  const getMaxLength = (texts: string[]): number => Math.max(...texts.map((text) => text.length));
  const labelLength = getMaxLength(parameters.value.map(({ label }) => `θ₀ ${label}`));
  const capacity =
    widthInRem.value - Math.min(Math.max(PADDING + LETTER_WIDTH * labelLength, 6.5), MAX_HEADING_WIDTH);
  const groups: ThetaColumn[][] = [];
  let usedWidth = 0;
  for (const column of thetaColumns.value) {
    const values = [
      ...column.values.slice(0, parameters.value.length),
      ...(isNormVisible.value ? [Math.hypot(...column.values)] : []),
    ];
    const width =
      PADDING +
      Math.max(
        LETTER_WIDTH * column.heading.length,
        MIN_WIDTH,
        DIGIT_WIDTH * getMaxLength(values.map((value) => formatNumber(value, digits))),
      );
    usedWidth += width;
    if (groups.length > 0 && usedWidth <= capacity) groups.at(-1)!.push(column);
    else [groups[groups.length], usedWidth] = [[column], width];
  }
  return groups;
}

const digits = computed(() => [8, 7, 6].find((digits) => packColumns(digits).length === 1) ?? 5);
const groups = computed(() => (fit.value ? packColumns(digits.value) : []));

/** The norm of θ is what a penalty shrinks and overfitting inflates. */
const isNormVisible = computed(
  () => hasQuadraticPenalty(workspace.value.model) || workspace.value.model.degree > 1,
);
</script>

<template>
  <table
    v-for="(group, index) in groups"
    :key="index"
    class="figures"
    :aria-label="index ? `θ of further runs, part ${index + 1}` : 'θ of the best fit and of each run'"
  >
    <thead>
      <tr>
        <th scope="col">Term</th>
        <th v-for="{ heading, slot } in group" :key="heading" scope="col">
          <RunName v-if="slot !== undefined" :slot-index="slot" /><template v-else>{{ heading }}</template>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(parameter, j) in parameters" :key="j">
        <TermHeading :parameter />
        <td v-for="{ values, style, heading } in group" :key="heading" :class="style">
          {{ formatNumber(values[j], digits) }}
        </td>
      </tr>
      <tr v-if="!isExpanded && fit!.parameters.length > MAX_COLLAPSED_TERMS">
        <td :colspan="group.length + 1">
          <AppButton small @click="isExpanded = true">Show all {{ fit!.parameters.length }} terms</AppButton>
        </td>
      </tr>
    </tbody>
    <tfoot v-if="isNormVisible">
      <tr>
        <th scope="row" title="The square root of the sum of the squares of all of θ">Norm ‖θ‖</th>
        <td v-for="{ values, style, heading } in group" :key="heading" :class="style">
          {{ formatNumber(Math.hypot(...values), digits) }}
        </td>
      </tr>
    </tfoot>
  </table>
</template>

<style scoped>
thead {
  position: sticky;
  top: 0;
  background: var(--surface);
}

tfoot {
  position: sticky;
  bottom: 0;
  background: var(--surface-sunken);
}

.best {
  font-weight: 600;
}
</style>
