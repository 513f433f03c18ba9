<script setup lang="ts">
import { WandSparkles, X } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../components/AppButton.vue';
import LogSlider from '../components/fields/LogSlider.vue';
import NumberField from '../components/fields/NumberField.vue';
import { runCommand } from '../state/commands';
import { setModel } from '../state/workspace/workspace';

const props = defineProps<{ lasso: number }>();

/** λ has the response's units, so the slider's range is centred on it, and moves only when λ leaves it. */
const range = computed<[number, number]>((previous) => {
  if (previous && props.lasso >= previous[0] && props.lasso <= previous[1]) return previous;
  const exponent = Math.round(Math.log10(props.lasso));
  return [Number(`1e${exponent - 3}`), Number(`1e${exponent + 3}`)];
});
</script>

<template>
  <div class="row">
    <NumberField
      class="strength"
      label="Lasso λ"
      placeholder="off"
      :minimum="0"
      :model-value="lasso"
      @update:model-value="setModel({ lasso: $event || undefined })"
    />
    <AppButton
      variant="quiet"
      small
      :icon="WandSparkles"
      label="Choose by validation"
      @click="runCommand('select-lasso')"
    />
    <AppButton
      variant="quiet"
      small
      :icon="X"
      label="Remove the lasso"
      @click="setModel({ lasso: undefined })"
    />
  </div>
  <LogSlider
    label="Lasso strength"
    :minimum="range[0]"
    :maximum="range[1]"
    :value="lasso"
    :round="(value) => Number(value.toPrecision(2))"
    @slide="setModel({ lasso: $event }, { gesture: 'lasso' })"
  />
</template>

<style scoped>
.row {
  gap: 0;
}

.strength {
  flex: 1;
  min-width: 0;
}
</style>
