<script setup lang="ts">
import { computed } from 'vue';
import { formatNumber } from '#shared/base/format';
import type { QueryRequest } from '#shared/engine/protocol';
import AppButton from '../../components/AppButton.vue';
import QueryResult from '../../components/QueryResult.vue';
import { useQuery } from '../../state/engine/use-query';
import { applyLassoStrength } from '../../state/workspace/lasso';
import FigureCard from './FigureCard.vue';

const props = defineProps<{ request: QueryRequest<'getLassoValidation'> }>();

const query = useQuery('getLassoValidation', () => props.request);
const choices = computed(() => {
  const { minimum, oneError } = query.data.value ?? {};
  return [
    { value: minimum, name: 'the best' },
    { value: oneError === minimum ? undefined : oneError, name: 'within one SE' },
  ].flatMap(({ value, name }) =>
    value === undefined ? [] : { value, name, isInUse: value === props.request.model.lasso },
  );
});
</script>

<template>
  <QueryResult :query>
    <FigureCard v-if="query.data.value" :figure="query.data.value.figure" class="curve">
      <div class="choices row">
        <AppButton
          v-for="({ value, name, isInUse }, index) in choices"
          :key="index"
          :variant="isInUse ? 'quiet' : index === 0 ? 'primary' : undefined"
          :aria-disabled="isInUse"
          @click="isInUse || query.pending.value || applyLassoStrength(value)"
        >
          {{ isInUse ? 'Using' : 'Use' }} λ = {{ formatNumber(value) }}, {{ name }}
        </AppButton>
      </div>
    </FigureCard>
  </QueryResult>
</template>

<style scoped>
.curve {
  flex: 1;
}

.choices {
  flex-wrap: wrap;
  gap: var(--space-1);
  margin-block: var(--space-1);

  > * {
    flex: 1 0 auto;
  }
}
</style>
