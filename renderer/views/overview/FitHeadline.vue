<script setup lang="ts">
import { computed } from 'vue';
import { formatNumber } from '#shared/base/format';
import { getFamily, isLeastSquares } from '#shared/families/registry';
import { useStale } from '../../charts/cards/run-views';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import CanvasClasses from './CanvasClasses.vue';

const LONG_EQUATION_LENGTH = 64;

const { data: fit, error } = fitSummaryQuery;
const isStale = useStale(fitSummaryQuery);

const metrics = computed(() => {
  if (!fit.value || fit.value.status === 'separated') return [];
  const { explained, cost } = fit.value;
  return [
    {
      name: isLeastSquares(fit.value)
        ? 'R²'
        : `${getFamily(fit.value).computeRobustnessWeight ? 'Loss' : 'Deviance'} explained`,
      value: formatNumber(explained, explained! > 0.9995 ? 7 : 3),
    },
    { name: 'Cost J', value: formatNumber(cost) },
  ];
});
</script>

<template>
  <section class="headline row" :class="{ stale: isStale }" aria-label="Best fit">
    <template v-if="fit">
      <span class="eyebrow">{{
        fit.status === 'separated' ? 'A separating fit' : fit.parameterValues ? 'Best found' : 'Best fit'
      }}</span>
      <p
        class="equation"
        :class="{ long: fit.equation.length > LONG_EQUATION_LENGTH }"
        :title="fit.equation"
        data-reading="equation"
      >
        {{ fit.equation }}
      </p>
      <dl class="row">
        <div v-for="{ name, value } in metrics" :key="name" class="row">
          <dt class="muted">{{ name }}</dt>
          <dd>{{ value }}</dd>
        </div>
      </dl>
    </template>
    <template v-else-if="error">
      <p class="equation muted">No fit yet</p>
      <CanvasClasses />
    </template>
  </section>
</template>

<style scoped>
.headline {
  flex-wrap: wrap;
  gap: 0 var(--space-3);
  min-height: 2.6rem;
  padding: 0 var(--space-3);

  &.stale {
    opacity: 0.4;
  }
}

.equation {
  display: -webkit-box;
  flex: 1 1 16rem;
  overflow: hidden;
  font-size: var(--text-title);
  font-weight: 600;
  letter-spacing: -0.01em;
  line-height: 1.25;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;

  &.long {
    font-size: 1rem;
    font-weight: 550;
  }

  @container view (width < 52rem) {
    font-size: 1rem;
  }
}

dl {
  gap: var(--space-4);

  > div {
    align-items: baseline;
  }
}

dd {
  font-size: var(--text-large);
  font-weight: 600;
}
</style>
