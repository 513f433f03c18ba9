<script setup lang="ts">
import NoticeBox from '../../components/NoticeBox.vue';
import QueryResult from '../../components/QueryResult.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest } from '../../state/workspace/workspace';
import FigureCard from './FigureCard.vue';
import InflationCard from './InflationCard.vue';
import InfluentialRows from './InfluentialRows.vue';
import ProportionalOddsCard from './ProportionalOddsCard.vue';
import SelectedRow from './SelectedRow.vue';

const query = useQuery('getDiagnostics', () => modelRequest.value);
const diagnostics = query.data;
</script>

<template>
  <div class="diagnostics">
    <QueryResult :query class="plots">
      <template v-if="diagnostics">
        <NoticeBox
          v-if="diagnostics.caveat"
          :notice="{ code: 'diagnostics-caveat', severity: 'info', message: diagnostics.caveat }"
        />
        <div class="grid">
          <FigureCard v-for="figure in diagnostics.figures" :key="figure.plot.title" :figure />
        </div>
      </template>
    </QueryResult>
    <div class="side stack">
      <SelectedRow />
      <ProportionalOddsCard v-if="diagnostics?.proportionalOdds" :check="diagnostics.proportionalOdds" />
      <InfluentialRows :rows="diagnostics?.notableRows ?? []" />
      <InflationCard v-if="diagnostics?.inflation.length" :inflation="diagnostics.inflation" />
    </div>
  </div>
</template>

<style scoped>
.diagnostics {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) 21rem;
  gap: var(--space-2);
}

.grid {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, max(20rem, 40%)), 1fr));
  gap: var(--space-2);
}

/* The plots set the height, and the cards beside them scroll within it. */
.side {
  position: relative;
  contain: size;
  overflow-y: auto;

  > * {
    flex: none;
  }
}

@container view (width < 50rem) {
  .diagnostics {
    grid-template-columns: minmax(0, 1fr);
  }

  .side {
    contain: none;
    overflow: visible;
  }
}
</style>
