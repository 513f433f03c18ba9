import { usePreferredDark } from '@vueuse/core';
import { computed, shallowRef, watchEffect } from 'vue';
import type { Theme } from '#shared/platform/platform';
import { platform } from '../platform/platform';

export const themeOptions = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

const isSystemDark = usePreferredDark();
const selectedTheme = shallowRef<Theme>('system');

export const theme = computed({
  get: () => selectedTheme.value,
  set(next) {
    selectedTheme.value = next;
    platform.setTheme(next);
  },
});

export const isDark = computed(() =>
  selectedTheme.value === 'system' ? isSystemDark.value : selectedTheme.value === 'dark',
);

export function setupTheme(): void {
  void platform.getTheme().then((storedTheme) => (selectedTheme.value = storedTheme));
  watchEffect(() => (document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light'));
}
