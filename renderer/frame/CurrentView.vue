<script setup lang="ts">
import { type Component, defineAsyncComponent } from 'vue';
import type { ViewName } from '#shared/documents/workspace/workspace';
import { modelFile } from '../document/opening/open-files';
import { isMarkingVisible, openWorkspace } from '../state/workspace/workspace';
import OverviewView from '../views/overview/OverviewView.vue';
import WelcomeView from '../welcome/WelcomeView.vue';
import { trackImport } from '../components/track-import';

const PredictView = defineAsyncComponent(trackImport(() => import('../views/predict/PredictView.vue')));
const MarkingView = defineAsyncComponent(trackImport(() => import('../marking/MarkingView.vue')));
const components: Record<ViewName, Component> = {
  overview: OverviewView,
  data: defineAsyncComponent(trackImport(() => import('../views/data/DataView.vue'))),
  optimiser: defineAsyncComponent(trackImport(() => import('../views/optimiser/OptimiserView.vue'))),
  statistics: defineAsyncComponent(trackImport(() => import('../views/statistics/StatisticsView.vue'))),
  predict: PredictView,
};
</script>

<template>
  <MarkingView v-if="isMarkingVisible" />
  <component :is="components[openWorkspace.view]" v-else-if="openWorkspace" />
  <PredictView v-else-if="modelFile" :key="modelFile.id" :model-file />
  <WelcomeView v-else />
</template>
