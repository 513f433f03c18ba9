<script setup lang="ts">
import { computed } from 'vue';
import { formatNumber } from '#shared/base/format';
import LandscapeCard from '../../charts/cards/LandscapeCard.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest } from '../../state/workspace/workspace';

const props = defineProps<{ space: 'raw' | 'scaled' }>();

/** Larger condition numbers cannot be computed in double precision. */
const MAX_CONDITION_NUMBER = 1e15;

const { data: conditionNumber } = useQuery('getConditionNumber', () => ({
  ...modelRequest.value,
  scaled: props.space === 'scaled',
}));
const title = computed(() => (props.space === 'raw' ? 'Raw' : 'Scaled'));
</script>

<template>
  <LandscapeCard :space :title>
    <p v-if="conditionNumber !== null">
      {{ title }}: condition number
      <strong>{{
        conditionNumber < MAX_CONDITION_NUMBER ? formatNumber(conditionNumber) : 'over 1e15'
      }}</strong>
    </p>
  </LandscapeCard>
</template>

<style scoped>
p {
  text-align: center;
}
</style>
