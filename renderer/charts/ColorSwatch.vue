<script setup lang="ts">
import { computed } from 'vue';
import { drawSwatch, SWATCH_WIDTH } from '#shared/plots/drawing/styles';
import { SvgContext } from '#shared/plots/drawing/svg-context';
import type { ColorRole } from '#shared/plots/palette';
import { plotTheme } from './plot-appearance';

/** A colour role's colour, dash and marker, as the plots draw them. */
const props = defineProps<{ colorRole: ColorRole }>();

const markup = computed(() => {
  const context = new SvgContext();
  const line = { kind: 'line' as const, colorRole: props.colorRole, x: [], y: [], dots: true };
  drawSwatch(context as never, line, plotTheme.value, 0, 6);
  return context.toString();
});
</script>

<template>
  <!-- eslint-disable-next-line vue/no-v-html -- a swatch is paths alone, with none of the user's text -->
  <svg class="swatch" :viewBox="`0 0 ${SWATCH_WIDTH} 12`" aria-hidden="true" v-html="markup" />
</template>

<style scoped>
.swatch {
  flex: none;
  stroke-linecap: round;
  width: 1.57rem;
  height: 0.86rem;
  vertical-align: -0.1em;
}
</style>
