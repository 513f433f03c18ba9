<script setup lang="ts">
/** One parameter: a slider that sets where the run starts, and its own start, bounds and fixed value. */
import { Lock, Settings2 } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { formatNumber } from '#shared/base/format';
import { InputError } from '#shared/base/notice';
import type { ParameterSpec } from '#shared/equation/equation-spec';
import { setParameters } from '#shared/model/equation-notices';
import { setRunStart } from '../../charts/cards/run-views';
import AppPopover from '../../components/AppPopover.vue';
import CheckField from '../../components/fields/CheckField.vue';
import NumberField from '../../components/fields/NumberField.vue';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { workspace } from '../../state/workspace/workspace';
import { model } from '../model-selection';
import { setEquation } from './equation-state';

const props = defineProps<{ parameter: ParameterSpec }>();

const fit = fitSummaryQuery.data;
const index = computed(
  () => fit.value?.parameters.findIndex(({ name }) => name === props.parameter.name) ?? -1,
);
const best = computed(() => fit.value?.theta[index.value]);
const theta = computed(() => {
  const { start } = workspace.value.run;
  return start && start.length === fit.value?.theta.length ? start : fit.value?.theta;
});
const value = computed(() => (props.parameter.fixed ? props.parameter.start : theta.value?.[index.value]));

/** The slider spans a change that is plain to see in the curve, and no more than the bounds allow. */
const range = computed(() => {
  const { lower = -Infinity, upper = Infinity } = props.parameter;
  const centre = best.value ?? 0;
  const radius = fit.value?.parameterRadii?.[index.value] ?? 1;
  return { min: Math.max(lower, centre - radius), max: Math.min(upper, centre + radius) };
});

const error = shallowRef<string>();

function change(settings: Omit<ParameterSpec, 'name'>): void {
  try {
    setEquation(setParameters(model.value.equation!, [{ name: props.parameter.name, ...settings }]));
    error.value = undefined;
  } catch (reason) {
    if (!(reason instanceof InputError)) throw reason;
    error.value = reason.message;
  }
}

const setFixed = (fixed?: boolean): void =>
  change({ fixed, start: props.parameter.start ?? Number((value.value ?? 0).toPrecision(4)) });

const onSlide = (event: Event): void =>
  setRunStart(theta.value!.with(index.value, (event.target as HTMLInputElement).valueAsNumber), { step: 0 });
</script>

<template>
  <span class="name truncate" :title="parameter.name">{{ parameter.name }}</span>
  <span v-if="parameter.fixed" class="muted small">held fixed</span>
  <input
    v-else
    type="range"
    :aria-label="`Move ${parameter.name}`"
    :aria-valuetext="formatNumber(value)"
    :min="range.min"
    :max="range.max"
    step="any"
    :value
    :disabled="best === undefined"
    @input="onSlide"
  />
  <span class="value small" :data-parameter="parameter.name">{{ formatNumber(value) }}</span>
  <AppPopover
    :label="`Settings of ${parameter.name}`"
    variant="quiet"
    small
    :icon="parameter.fixed ? Lock : Settings2"
  >
    <div class="settings stack">
      <NumberField
        :label="parameter.fixed ? 'Value' : 'Start'"
        :placeholder="parameter.fixed ? undefined : 'found by search'"
        :model-value="parameter.start"
        @update:model-value="change({ start: $event })"
      />
      <template v-if="!parameter.fixed">
        <NumberField
          label="At least"
          placeholder="no bound"
          :model-value="parameter.lower"
          @update:model-value="change({ lower: $event })"
        />
        <NumberField
          label="At most"
          placeholder="no bound"
          :model-value="parameter.upper"
          @update:model-value="change({ upper: $event })"
        />
      </template>
      <CheckField
        label="Hold it fixed"
        :model-value="parameter.fixed ?? false"
        @update:model-value="setFixed"
      />
      <p v-if="error" class="error small" role="alert">{{ error }}</p>
    </div>
  </AppPopover>
</template>

<style scoped>
.name {
  font-family: var(--font-code);
}

.value {
  min-width: 3.6rem;
  text-align: right;
}

.settings {
  --label-width: 4.5rem;
  width: 16rem;
  padding: var(--space-1);
}

.error {
  color: var(--danger);
}
</style>
