<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import ConvergenceCard from '../../charts/cards/ConvergenceCard.vue';
import FitCard from '../../charts/cards/FitCard.vue';
import LandscapeCard from '../../charts/cards/LandscapeCard.vue';
import { usePlotSetting } from '../../charts/cards/run-views';
import RunTimeline from '../../charts/cards/RunTimeline.vue';
import { plotAppearance } from '../../charts/plot-appearance';
import ComparedLandscape from './ComparedLandscape.vue';
import OptimiserPanels from './panels/OptimiserPanels.vue';
import PlotOptions from './PlotOptions.vue';

/** Below this size the fit plot is hidden, and the panels fill their column. */
const MIN_SIZE_FOR_FIT = { width: 1100, height: 760 };

const compareScaling = usePlotSetting('compareScaling');
const { width, height } = useElementSize(useTemplateRef<HTMLElement>('view'));
const isFitVisible = computed(() => {
  const { scale } = plotAppearance.value;
  return (
    !compareScaling.value &&
    width.value > MIN_SIZE_FOR_FIT.width * scale &&
    height.value > MIN_SIZE_FOR_FIT.height * scale
  );
});
</script>

<template>
  <div ref="view" class="optimiser" :class="{ comparing: compareScaling }">
    <PlotOptions class="full-width" />
    <div class="landscapes">
      <template v-if="compareScaling">
        <ComparedLandscape space="raw" />
        <ComparedLandscape space="scaled" />
      </template>
      <LandscapeCard v-else />
    </div>
    <ConvergenceCard class="convergence" />
    <OptimiserPanels class="panels" :class="{ tall: !compareScaling && !isFitVisible }" />
    <FitCard v-if="isFitVisible" />
    <RunTimeline class="full-width timeline" />
  </div>
</template>

<style scoped>
.optimiser {
  display: grid;
  flex: 1;
  grid-template: max-content minmax(13rem, 3fr) minmax(10rem, 2fr) max-content / minmax(0, 1fr) clamp(
      40%,
      31rem,
      50%
    );
  gap: var(--space-2);
  min-height: 0;
  overflow: hidden auto;
  scroll-padding-bottom: 5rem;
}

.landscapes {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-template-rows: minmax(0, 1fr);
  gap: inherit;
}

.full-width,
.comparing .landscapes {
  grid-column: 1 / -1;
}

.optimiser:not(.comparing) .panels {
  grid-area: 2 / 2;

  &.tall {
    grid-row-end: 4;
  }
}

.timeline {
  position: sticky;
  bottom: 0;
}

@container view (width < 40rem) {
  .optimiser {
    display: flex;
    flex-direction: column;

    > * {
      flex: none;
    }
  }

  .landscapes {
    grid-auto-flow: row;
    grid-auto-rows: 21rem;
    grid-template-rows: none;
  }

  .convergence {
    height: 17rem;
  }

  .panels {
    height: 28rem;
  }
}
</style>
