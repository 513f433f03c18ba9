<script setup lang="ts">
/** The degree and the formula box. The box is open whenever the other controls cannot show the whole model. */
import { computed, defineAsyncComponent, shallowRef } from 'vue';
import { limits } from '#shared/base/limits';
import { hasDegree } from '#shared/formula/term-list';
import AppButton from '../components/AppButton.vue';
import NumberField from '../components/fields/NumberField.vue';
import { trackImport } from '../components/track-import';
import { useCommand } from '../state/commands';
import { setModel } from '../state/workspace/workspace';
import { columns, model } from './model-selection';
import { terms } from './term-selection';

const FormulaBox = defineAsyncComponent(trackImport(() => import('./FormulaBox.vue')));

/** Counts the requests for the box since it was closed. Each gives it the focus. */
const openCount = shallowRef(0);
useCommand('edit-formula', () => openCount.value++);

const needsFormula = computed(
  () => !hasDegree(model.value) || !!model.value.offset || !!model.value.expressionRoles,
);
const isOpen = computed(() => terms.value !== null && (openCount.value > 0 || needsFormula.value));
</script>

<template>
  <div v-if="hasDegree(model)" class="row">
    <NumberField
      class="degree"
      label="Degree"
      integer
      :minimum="1"
      :maximum="limits.terms"
      :model-value="model.degree"
      @update:model-value="setModel({ degree: $event, terms: undefined })"
    />
    <AppButton
      v-if="!needsFormula && terms && (isOpen || columns.length > 2)"
      small
      :aria-expanded="isOpen"
      @click="openCount = isOpen ? 0 : 1"
    >
      Formula
    </AppButton>
  </div>
  <FormulaBox v-if="isOpen" :focus-count="openCount" @focusin="openCount ||= 1" />
</template>

<style scoped>
.degree {
  flex: 1;
  min-width: 0;
}
</style>
