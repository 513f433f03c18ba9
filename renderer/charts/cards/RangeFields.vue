<script setup lang="ts">
import { ZoomIn, ZoomOut } from '@lucide/vue';
import { computed, shallowRef, watch } from 'vue';
import type { PlotWindow } from '#shared/analysis/landscape/grid';
import { isUsableWindow } from '#shared/plots/landscape/user-range';
import type { Landscape } from '#shared/plots/landscape/landscape';
import AppButton from '../../components/AppButton.vue';
import CheckField from '../../components/fields/CheckField.vue';
import NumberField from '../../components/fields/NumberField.vue';
import { setPlots } from '../../state/workspace/workspace';
import { showWindow, ZOOM_STEP, zoomWindow } from './landscape-controls';
import { usePlotSetting } from './run-views';

const props = defineProps<{ landscape: Landscape; window: PlotWindow }>();

const decibels = usePlotSetting('decibels');
const sides = computed(() =>
  props.landscape.parameters.length > 1 ? (['x', 'y'] as const) : (['x'] as const),
);

/** One bound is edited at a time, so a range may be temporarily invalid. */
const draft = shallowRef<PlotWindow | null>(null);
const visibleWindow = computed(() => draft.value ?? props.window);
watch(
  () => JSON.stringify(props.window),
  () => (draft.value = null),
);

function setBound(side: 'x' | 'y', end: number, value: number): void {
  const next = { ...visibleWindow.value, [side]: visibleWindow.value[side].with(end, value) };
  draft.value = isUsableWindow(next) ? null : next;
  showWindow(next, props.landscape.scaled);
}

const zoomBy = (factor: number): void => showWindow(zoomWindow(props.window, factor), props.landscape.scaled);
</script>

<template>
  <div class="stack range">
    <fieldset v-for="side in sides" :key="side">
      <legend class="truncate">{{ landscape.labels[side] }}</legend>
      <div class="row">
        <NumberField
          v-for="(label, end) in ['From', 'To']"
          :key="label"
          :label
          :model-value="visibleWindow[side][end]"
          @update:model-value="setBound(side, end, $event!)"
        />
      </div>
    </fieldset>
    <p v-if="draft" class="small error" role="alert">
      Each range must run from a lower number to a higher one.
    </p>
    <div class="row">
      <AppButton small :icon="ZoomIn" label="Zoom in" @click="zoomBy(1 / ZOOM_STEP)" />
      <AppButton small :icon="ZoomOut" label="Zoom out" @click="zoomBy(ZOOM_STEP)" />
      <AppButton small @click="((draft = null), setPlots({ range: undefined }))">Frame the path</AppButton>
    </div>
    <CheckField
      label="Height in decibels, 10·log₁₀ J"
      :model-value="decibels"
      @update:model-value="setPlots({ decibels: $event })"
    />
  </div>
</template>

<style scoped>
.range {
  width: 19rem;
  max-width: 100%;
  padding: var(--space-1);
}

fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

legend {
  max-width: 100%;
  margin-bottom: var(--space-1);
  padding: 0;
  font-weight: 600;
}

.error {
  color: var(--danger);
}
</style>
