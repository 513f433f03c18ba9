import { useDevicePixelRatio, useEventListener, useMutationObserver } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import type { PlotTheme } from '#shared/plots/palette';
import { isDark } from '../state/theme';

const BASE_FONT_PIXELS = 14;
const root = document.documentElement;

/** Plots grow with the page's text, and further where presentation mode raises `--plot-scale`. */
function readScale(): number {
  const style = getComputedStyle(root);
  const text = parseFloat(style.fontSize) / BASE_FONT_PIXELS;
  return Math.max(text, Math.sqrt(text) * (Number(style.getPropertyValue('--plot-scale')) || 1));
}

const styleVersion = shallowRef(0);
const fontVersion = shallowRef(0);
const scale = computed(() => (styleVersion.value, readScale()));
const { pixelRatio } = useDevicePixelRatio();

useMutationObserver(root, () => styleVersion.value++, {
  attributeFilter: ['data-presentation', 'style', 'class'],
});
useEventListener('resize', () => styleVersion.value++);
useEventListener(document.fonts, 'loadingdone', () => fontVersion.value++);

export const plotTheme = computed<PlotTheme>(() => (isDark.value ? 'dark' : 'light'));

/** The display settings that all plots in the window share. */
export const plotAppearance = computed(() => ({
  theme: plotTheme.value,
  scale: scale.value,
  pixelRatio: pixelRatio.value,
  fonts: fontVersion.value,
}));
