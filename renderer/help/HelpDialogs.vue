<script setup lang="ts">
import { defineAsyncComponent, shallowRef } from 'vue';
import { trackImport } from '../components/track-import';
import { useCommand } from '../state/commands';
import { helpLocation, showHelp } from './help-state';

const HelpDialog = defineAsyncComponent(trackImport(() => import('./HelpDialog.vue')));
const AboutDialog = defineAsyncComponent(trackImport(() => import('./AboutDialog.vue')));

const isAboutOpen = shallowRef(false);
useCommand('help', () => showHelp());
useCommand('about', () => (isAboutOpen.value = true));
</script>

<template>
  <HelpDialog v-if="helpLocation" :location="helpLocation" @close="helpLocation = null" />
  <AboutDialog v-if="isAboutOpen" @close="isAboutOpen = false" />
</template>
