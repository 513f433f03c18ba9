<script setup lang="ts">
import { Pin, X } from '@lucide/vue';
import { computed, nextTick, useTemplateRef } from 'vue';
import { limits } from '#shared/base/limits';
import { formatFormula } from '#shared/design/formula-spec';
import { describeKind } from '#shared/documents/tables/comparison';
import {
  canPinModel,
  CURRENT_MODEL_NAME,
  findPinnedSlot,
  getModelName,
  pinModel,
} from '#shared/documents/workspace/pinned-models';
import type { ModelSpec } from '#shared/model/model-spec';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import { hasTooManyTerms, isCategory } from '../../sidebar/term-selection';
import { updateWorkspace, workspace } from '../../state/workspace/workspace';
import { adoptModel, setComparison } from './comparison-state';

const pinned = computed(() => workspace.value.comparison?.pinned ?? []);
const currentSlot = computed(() => findPinnedSlot(workspace.value));
const entries = computed(() => [
  ...pinned.value,
  ...(currentSlot.value ? [] : [{ slot: 0, model: workspace.value.model }]),
]);
const canPin = computed(() => canPinModel(workspace.value));
const describeFormula = (model: ModelSpec): string =>
  model.equation?.text ??
  (hasTooManyTerms(model) ? `A polynomial of degree ${model.degree}` : formatFormula(model, isCategory));

const pinButton = useTemplateRef('pinButton');
async function unpinModel(slot: number): Promise<void> {
  setComparison({ pinned: pinned.value.filter((pin) => pin.slot !== slot) });
  await nextTick();
  pinButton.value?.$el.focus();
}
</script>

<template>
  <AppCard title="Pinned models">
    <template #actions>
      <AppButton
        ref="pinButton"
        :variant="canPin ? 'primary' : 'quiet'"
        small
        :icon="Pin"
        :aria-disabled="!canPin"
        @click="canPin && updateWorkspace(pinModel)"
      >
        {{
          currentSlot
            ? 'This model is pinned'
            : canPin
              ? 'Pin this model'
              : `${limits.pinnedModels} is the limit`
        }}
      </AppButton>
    </template>
    <ul>
      <li v-for="{ slot, model } in entries" :key="slot" class="row">
        <strong>{{ slot ? getModelName(slot) : CURRENT_MODEL_NAME }}</strong>
        <span class="formula">
          <code>{{ describeFormula(model) }}</code>
          <span class="muted small">{{ describeKind({ model }) }}</span>
        </span>
        <template v-if="slot">
          <AppButton
            small
            :variant="slot === currentSlot ? 'quiet' : undefined"
            :aria-disabled="slot === currentSlot"
            @click="slot === currentSlot || adoptModel(model)"
          >
            {{ slot === currentSlot ? 'In use' : 'Use'
            }}<span class="visually-hidden"> {{ getModelName(slot) }}</span>
          </AppButton>
          <AppButton
            variant="quiet"
            small
            :icon="X"
            :label="`Unpin ${getModelName(slot)}`"
            @click="unpinModel(slot)"
          />
        </template>
      </li>
    </ul>
    <p v-if="entries.length < 2" class="muted small">
      {{ currentSlot ? 'Now change' : 'Pin this model, then change' }} the predictors, the formula or the kind
      of model, to see the two side by side.
    </p>
  </AppCard>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 0;
  list-style: none;
}

li {
  position: relative;
  min-height: 2rem;
  padding-inline: var(--space-2) 0;

  + li {
    border-top: 1px solid var(--border);
  }
}

strong {
  flex: none;
  width: 4.5rem;
  font-weight: 600;
}

.formula {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}

code {
  margin-right: var(--space-2);
}

p {
  padding-inline: var(--space-2);
}
</style>
