<script setup lang="ts">
import { computed } from 'vue';
import FitCard from '../../charts/cards/FitCard.vue';
import AppButton from '../../components/AppButton.vue';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { selectLayout } from '../../state/overview-layout';
import EffectPlots from '../statistics/effects/EffectPlots.vue';
import CoefficientSummary from './CoefficientSummary.vue';
import FitHeadline from './FitHeadline.vue';

/** With one numeric predictor, the fit plot is its effect plot. */
const hasEffects = computed(() => {
  const variables = fitSummaryQuery.data.value?.variables ?? [];
  return variables.length > 1 || variables.some(({ levels }) => levels);
});
</script>

<template>
  <div class="analysis">
    <div class="full-width row">
      <FitHeadline class="headline" />
      <AppButton small variant="quiet" @click="selectLayout('optimiser')">Show the optimiser</AppButton>
    </div>
    <FitCard />
    <CoefficientSummary />
    <EffectPlots v-if="hasEffects" class="full-width" :page-size="3" />
  </div>
</template>

<style scoped>
.analysis {
  display: grid;
  flex: 1;
  grid-template: max-content minmax(19rem, 1fr) / minmax(0, 4fr) minmax(31rem, 5fr);
  grid-auto-rows: max-content;
  gap: var(--space-2);
  min-height: 0;
  overflow: hidden auto;

  @container view (width < 50rem) {
    grid-template: max-content 19rem max-content / minmax(0, 1fr);

    > .summary {
      max-height: 24rem;
    }
  }
}

.full-width {
  grid-column: 1 / -1;
}

.headline {
  flex: 1;
  min-width: 0;
}
</style>
