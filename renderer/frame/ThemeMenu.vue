<script setup lang="ts">
import { Moon, Sun } from '@lucide/vue';
import AppPopover from '../components/AppPopover.vue';
import SegmentedControl from '../components/fields/SegmentedControl.vue';
import { isDark, theme, themeOptions } from '../state/theme';
</script>

<template>
  <AppPopover label="Theme" variant="quiet" :icon="isDark ? Moon : Sun">
    <SegmentedControl v-model="theme" label="Colours" :options="themeOptions" />
  </AppPopover>
</template>
