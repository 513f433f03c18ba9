<script setup lang="ts">
import QueryResult from '../../components/QueryResult.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest } from '../../state/workspace/workspace';
import FigureCard from './FigureCard.vue';

const query = useQuery('getPathFigure', () => modelRequest.value);
</script>

<template>
  <div class="paths">
    <QueryResult :query>
      <FigureCard v-if="query.data.value" :figure="query.data.value" class="figure" />
    </QueryResult>
  </div>
</template>

<style scoped>
.paths {
  display: flex;
  flex: 1 1 30rem;
  flex-direction: column;
  min-width: 0;
  min-height: 30rem;
}

.figure {
  flex: 1;
}
</style>
