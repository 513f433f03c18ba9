<script setup lang="ts">
import { computed } from 'vue';
import { computeMaxUsefulRate, computeRateMarks } from '#shared/analysis/run/rate-marks';
import { formatNumber } from '#shared/base/format';
import { getLoss } from '#shared/families/registry';
import { solvers } from '#shared/solvers/solvers';
import { runSummaryQuery } from '../../state/engine/shared-queries';
import { setRun, workspace } from '../../state/workspace/workspace';
import AutomaticField from './AutomaticField.vue';
import LogSlider from '../../components/fields/LogSlider.vue';

const run = computed(() => workspace.value.run);
/** Under the lasso the smooth part's limit is only a safe bound, and its fastest α does not apply. */
const loss = computed(() => {
  const { model } = workspace.value;
  return model.lasso ? { ...getLoss(model), isQuadratic: false } : getLoss(model);
});
const automaticRate = computed(() => runSummaryQuery.data.value?.settings.learningRate);

const marks = computed(() => {
  const summary = runSummaryQuery.data.value;
  return summary && computeRateMarks(run.value, summary.curvature, loss.value);
});

const limitLabel = computed(() => {
  const { uses, followsGradient } = solvers[run.value.solver];
  if (uses.includes('batchSize'))
    return { text: 'limit for all rows', meaning: 'Small batches need a smaller α' };
  if (loss.value.isQuadratic) return { text: 'limit', meaning: 'The stability limit: any larger α diverges' };
  return followsGradient
    ? { text: 'safe below', meaning: 'Any smaller α is safe; a larger one may still work' }
    : { text: 'worst-case limit', meaning: 'The stability limit where the cost curves most' };
});

/** A run on a likelihood can converge far above the safe bound on α, so its slider has a higher maximum. */
const range = computed(() => {
  const summary = runSummaryQuery.data.value;
  const maxUsefulRate = summary ? computeMaxUsefulRate(run.value, summary.curvature, summary.startCost) : 1;
  return loss.value.isQuadratic
    ? { minimum: maxUsefulRate / 2500, maximum: maxUsefulRate * 4 }
    : { minimum: maxUsefulRate / 1000, maximum: maxUsefulRate * 100 };
});
</script>

<template>
  <div>
    <AutomaticField
      label="α"
      :automatic-value="automaticRate"
      :model-value="run.learningRate"
      @update:model-value="setRun({ learningRate: $event })"
    />
    <LogSlider
      label="Learning rate"
      v-bind="range"
      :value="run.learningRate ?? automaticRate ?? range.minimum"
      :round="(rate) => Number(rate.toPrecision(3))"
      :limit="marks?.limit"
      :best="marks?.fastest"
      @slide="setRun({ learningRate: $event }, { gesture: 'learning-rate' })"
    />
    <p class="marks small muted">
      <span v-if="marks?.fastest" class="fastest" title="The α that converges in the fewest steps">
        fastest {{ formatNumber(marks.fastest, 3) }}
      </span>
      <span v-if="marks?.limit" class="limit" :title="limitLabel.meaning">
        {{ limitLabel.text }} {{ formatNumber(marks.limit) }}
      </span>
    </p>
  </div>
</template>

<style scoped>
.marks {
  display: flex;
  flex-wrap: wrap;
  justify-content: end;
  column-gap: var(--space-3);
  margin-bottom: var(--space-1);
  line-height: 1.2;

  span {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  span::before {
    content: '';
  }
}

.fastest::before {
  width: 0.6rem;
  height: 0.5rem;
  background: var(--good);
  clip-path: polygon(50% 0, 100% 100%, 0 100%);
}

.limit::before {
  width: 0.6rem;
  height: 0.7rem;
  border-left: 2px solid var(--danger);
  background: repeating-linear-gradient(135deg, var(--danger) 0 1px, transparent 1px 3px);
}
</style>
