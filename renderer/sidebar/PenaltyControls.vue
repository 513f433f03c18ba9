<script setup lang="ts">
import AppButton from '../components/AppButton.vue';
import NumberField from '../components/fields/NumberField.vue';
import LogSlider from '../components/fields/LogSlider.vue';
import { useCommand } from '../state/commands';
import { selectLassoByValidation } from '../state/workspace/lasso';
import { setModel, setRun } from '../state/workspace/workspace';
import LassoControl from './LassoControl.vue';
import { model } from './model-selection';

/** A logarithmic slider cannot reach 0, so its minimum represents λ = 0. */
const SLIDER_MINIMUM = 1e-4;

const onSlide = (ridge: number): void =>
  setModel({ ridge: ridge <= SLIDER_MINIMUM ? 0 : ridge }, { gesture: 'ridge' });

useCommand('select-lasso', selectLassoByValidation);
</script>

<template>
  <div>
    <NumberField
      label="Ridge λ"
      placeholder="off"
      :minimum="0"
      :model-value="model.ridge || undefined"
      @update:model-value="setModel({ ridge: $event ?? 0 })"
    />
    <LogSlider
      label="Penalty strength"
      :minimum="SLIDER_MINIMUM"
      :maximum="1e4"
      :value="model.ridge || SLIDER_MINIMUM"
      :round="(ridge) => Number(ridge.toPrecision(2))"
      @slide="onSlide"
    />
    <LassoControl v-if="model.lasso" :lasso="model.lasso" />
    <p v-if="model.ridge > 0 || model.lasso" class="penalised row small muted">
      Penalises the {{ model.ridgeOnScaled ? 'scaled' : 'raw' }} θ
      <AppButton small @click="setRun({ scale: !model.ridgeOnScaled })">
        Use {{ model.ridgeOnScaled ? 'raw' : 'scaled' }}
      </AppButton>
    </p>
  </div>
</template>

<style scoped>
.penalised {
  justify-content: space-between;
}
</style>
