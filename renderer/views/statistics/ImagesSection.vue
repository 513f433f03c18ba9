<script setup lang="ts">
import CheckField from '../../components/fields/CheckField.vue';
import QueryResult from '../../components/QueryResult.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, setStatistics, workspace } from '../../state/workspace/workspace';
import FigureCard from './FigureCard.vue';

const query = useQuery('getImageFigures', () => ({
  ...modelRequest.value,
  transposed: workspace.value.statistics.transposeImages,
}));
</script>

<template>
  <CheckField
    label="The pixels run down the columns, as in MATLAB"
    :model-value="workspace.statistics.transposeImages ?? false"
    @update:model-value="setStatistics({ transposeImages: $event })"
  />
  <QueryResult :query class="images">
    <div class="plots">
      <FigureCard v-for="figure in query.data.value" :key="figure.plot.title" :figure />
    </div>
  </QueryResult>
</template>

<style scoped>
.images.result {
  flex: 1 0 auto;
}

.plots {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
  gap: var(--space-2);
}
</style>
