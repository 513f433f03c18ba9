<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import { trackImport } from '../../components/track-import';
import { isAnalysisLayout } from '../../state/overview-layout';
import OptimiserLayout from './OptimiserLayout.vue';

const AnalysisLayout = defineAsyncComponent(trackImport(() => import('./AnalysisLayout.vue')));
</script>

<template>
  <AnalysisLayout v-if="isAnalysisLayout" />
  <OptimiserLayout v-else />
</template>
