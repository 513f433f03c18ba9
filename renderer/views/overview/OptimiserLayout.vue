<script setup lang="ts">
import ConvergenceCard from '../../charts/cards/ConvergenceCard.vue';
import FitCard from '../../charts/cards/FitCard.vue';
import LandscapeCard from '../../charts/cards/LandscapeCard.vue';
import RunTimeline from '../../charts/cards/RunTimeline.vue';
import DeferredMount from '../../components/DeferredMount.vue';
import RunOutcome from '../../run/RunOutcome.vue';
import { workspace } from '../../state/workspace/workspace';
import FitHeadline from './FitHeadline.vue';
</script>

<template>
  <div class="overview" :class="{ canvas: workspace.data.sources.length === 0 }">
    <FitHeadline class="full-width" />
    <FitCard />
    <DeferredMount :tick-count="1"><LandscapeCard /></DeferredMount>
    <DeferredMount :tick-count="2"><ConvergenceCard /></DeferredMount>
    <DeferredMount :tick-count="2"><RunOutcome /></DeferredMount>
    <RunTimeline class="full-width timeline" />
  </div>
</template>

<style scoped>
.overview {
  display: grid;
  flex: 1;
  grid-template: max-content minmax(13rem, 4fr) minmax(10rem, 3fr) max-content / repeat(2, minmax(0, 1fr));
  gap: var(--space-2);
  min-height: 0;
  overflow: hidden auto;
  scroll-padding-bottom: 5rem;

  @container view (width >= 40rem) {
    &.canvas {
      grid-template: max-content minmax(13rem, 2fr) minmax(10rem, 1fr) max-content / minmax(0, 3fr) minmax(
          0,
          2fr
        );
    }
  }

  @container view (width < 40rem) {
    grid-template: max-content repeat(3, 19rem) minmax(16rem, max-content) max-content / minmax(0, 1fr);
  }
}

.full-width {
  grid-column: 1 / -1;
}

.timeline {
  position: sticky;
  bottom: 0;
}
</style>
