<script setup lang="ts">
import type { QueryRequest } from '#shared/engine/protocol';
import AppButton from '../../components/AppButton.vue';
import QueryResult from '../../components/QueryResult.vue';
import { announceMessage } from '../../state/notifications';
import { useQuery } from '../../state/engine/use-query';
import { setModel } from '../../state/workspace/workspace';
import FigureCard from './FigureCard.vue';

const props = defineProps<{
  request: QueryRequest<'getValidation'>;
  over: QueryRequest<'getValidationCurve'>['over'];
}>();

const query = useQuery('getValidationCurve', () => ({ ...props.request, over: props.over }));
const curve = query.data;

function applyBestSetting(): void {
  const best = curve.value?.best;
  if (!best || best.isInUse || query.pending.value) return;
  setModel(best.change);
  announceMessage(`The model now uses ${best.name}.`);
}
</script>

<template>
  <QueryResult :query>
    <FigureCard v-if="curve" :figure="curve.figure" class="curve">
      <AppButton
        v-if="curve.best"
        :variant="curve.best.isInUse ? 'quiet' : 'primary'"
        :aria-disabled="curve.best.isInUse"
        @click="applyBestSetting"
      >
        {{ curve.best.isInUse ? `The model uses the best, ${curve.best.name}` : `Use ${curve.best.name}` }}
      </AppButton>
    </FigureCard>
  </QueryResult>
</template>

<style scoped>
.curve {
  flex: 1;
}

button {
  margin-block: var(--space-1);
}
</style>
