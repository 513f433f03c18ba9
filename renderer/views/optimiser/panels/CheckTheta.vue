<script setup lang="ts">
import { useFocusWithin } from '@vueuse/core';
import { computed, shallowRef, useId, useTemplateRef, watch } from 'vue';
import { formatNumber } from '#shared/base/format';
import { limits } from '#shared/base/limits';
import { InputError } from '#shared/base/notice';
import type { QueryRequest } from '#shared/engine/protocol';
import AppButton from '../../../components/AppButton.vue';
import NumberField from '../../../components/fields/NumberField.vue';
import QueryResult from '../../../components/QueryResult.vue';
import SelectField from '../../../components/fields/SelectField.vue';
import { platform } from '../../../platform/platform';
import { announceMessage, runUserAction } from '../../../state/notifications';
import { useQuery } from '../../../state/engine/use-query';
import { modelRequest, updateWorkspace, workspace } from '../../../state/workspace/workspace';
import MistakeList from './MistakeList.vue';
import { checkForm } from './panel-state';
import ThetaSheetDialog from './ThetaSheetDialog.vue';

const id = useId();
const featureOptions = [
  { value: 'raw', label: 'Not scaled' },
  { value: 'scaled', label: 'Scaled, and θ is for the scaled features' },
  { value: 'converted', label: 'Scaled, and θ is converted back' },
] as const;
const deviationOptions = [
  { value: 'sample', label: 'Sample deviation (MATLAB, R, pandas)' },
  { value: 'population', label: 'Population deviation (NumPy)' },
] as const;
const earlyOptions = [
  { value: 1, label: '1 step' },
  { value: 2, label: '2 steps' },
];

// Prefills the form from the run controls.
const { run } = workspace.value;
if (
  (checkForm.learningRate ?? checkForm.iterations) === undefined &&
  checkForm.features === 'raw' &&
  run.learningRate !== undefined
) {
  Object.assign(checkForm, {
    learningRate: run.learningRate,
    iterations: run.iterations,
    features: run.scale ? 'scaled' : 'raw',
  });
}

const deviation = computed({
  get: () => workspace.value.deviation ?? 'sample',
  set: (deviation) => updateWorkspace((current) => ({ ...current, deviation })),
});
const request = computed(() => {
  const { theta, start, features, learningRate, iterations, earlyTheta, earlyIterations } = checkForm;
  if (theta.trim() === '' || learningRate === undefined || iterations === undefined) return null;
  const early = earlyTheta.trim() ? { theta: earlyTheta, iterations: earlyIterations } : undefined;
  return {
    ...modelRequest.value,
    theta,
    start: start.trim(),
    features,
    learningRate,
    iterations,
    early,
    deviation: deviation.value,
  };
});
/** True while a field has a draft that is not yet in `checkForm`. */
const isEditing = shallowRef(false);
const settingsForm = useTemplateRef<HTMLElement>('settingsForm');
const wasSubmittedEmpty = shallowRef(false);
// Clears the verdict once the data, model or inputs differ from the submitted request.
const query = useQuery('checkTheta', () =>
  !isEditing.value && JSON.stringify(request.value) === checkForm.submitted ? request.value : null,
);
const check = query.data;

/** A field with an error still holds its earlier number. */
const hasInvalidField = (): boolean => !!settingsForm.value?.querySelector('[aria-invalid=true]');

function submitCheck(): void {
  isEditing.value = hasInvalidField();
  wasSubmittedEmpty.value = request.value === null;
  checkForm.submitted = JSON.stringify(request.value);
}

const sheetRequest = shallowRef<QueryRequest<'checkThetaSheet'> | null>(null);

async function chooseSheet(): Promise<void> {
  const { start, features, learningRate, iterations } = checkForm;
  if (learningRate === undefined || iterations === undefined || hasInvalidField())
    throw new InputError(
      'needs-settings',
      'First give the α and the number of steps that the students used.',
    );
  const [file] = await platform.chooseFiles([{ name: 'CSV', extensions: ['csv', 'tsv', 'txt'] }]);
  const settings = { learningRate, iterations, start: start.trim(), deviation: deviation.value };
  if (file) sheetRequest.value = { ...modelRequest.value, ...settings, file, featureScalings: [features] };
}

/** The early θ field stays visible while it is edited, although editing clears the verdict. */
const needsEarlyTheta = computed(
  () => check.value?.needsEarlyTheta || checkForm.earlyTheta !== '' || isEarlyFocused.value,
);
const isEarlyFocused = useFocusWithin(useTemplateRef<HTMLElement>('earlyForm')).focused;
watch(
  () => [checkForm.theta, checkForm.start, checkForm.features, checkForm.learningRate, checkForm.iterations],
  () => (checkForm.earlyTheta = ''),
  { flush: 'sync' },
);
watch(
  check,
  (current) =>
    current && announceMessage([current.message, ...current.matches.map((match) => match.title)].join(' ')),
);
</script>

<template>
  <form ref="settingsForm" class="stack" @submit.prevent="submitCheck" @input="isEditing = true">
    <div class="field">
      <label :for="id">Your θ</label>
      <textarea
        :id
        v-model="checkForm.theta"
        spellcheck="false"
        placeholder="Paste it as your code printed it"
        @keydown.enter.exact.prevent="submitCheck"
      />
    </div>
    <div class="settings">
      <NumberField v-model="checkForm.learningRate" label="Your α" positive placeholder="" />
      <NumberField
        v-model="checkForm.iterations"
        class="short"
        label="Your steps"
        integer
        placeholder=""
        :minimum="1"
        :maximum="limits.iterations"
      />
      <div class="field short">
        <label :for="`${id}-start`">From</label>
        <input :id="`${id}-start`" v-model="checkForm.start" autocomplete="off" placeholder="zeros" />
      </div>
    </div>
    <div class="last row">
      <SelectField v-model="checkForm.features" label="Features" :options="featureOptions" />
      <AppButton type="submit" variant="primary">Check</AppButton>
    </div>
    <SelectField
      v-if="checkForm.features !== 'raw'"
      v-model="deviation"
      label="Scaling"
      :options="deviationOptions"
    />
    <p v-if="wasSubmittedEmpty && !request" class="error small" role="alert">
      Give your θ, α and the number of steps.
    </p>
  </form>

  <QueryResult :query>
    <p v-if="check" class="verdict" :data-verdict="check.verdict">{{ check.message }}</p>
    <p v-else-if="!query.pending.value" class="muted">
      Give the θ that your own gradient descent produced on this data. Slopewise replays the usual mistakes,
      and names the one that gives your digits.
    </p>
  </QueryResult>
  <form v-if="needsEarlyTheta" ref="earlyForm" class="early row" @submit.prevent="submitCheck">
    <SelectField v-model="checkForm.earlyIterations" class="short" label="After" :options="earlyOptions" />
    <textarea
      v-model="checkForm.earlyTheta"
      aria-label="Your early θ"
      spellcheck="false"
      placeholder="θ"
      @keydown.enter.exact.prevent="submitCheck"
    />
    <AppButton type="submit">Check early θ</AppButton>
  </form>
  <template v-if="check">
    <MistakeList v-if="['mistake', 'several'].includes(check.verdict)" :matches="check.matches" />
    <p v-if="check.correctTheta && check.matches[0]?.name !== 'correct'" class="muted">
      Correct code gives θ = {{ check.correctTheta.map((value) => formatNumber(value, 7)).join(', ') }}.
    </p>
  </template>
  <AppButton class="sheet" small @click="runUserAction(chooseSheet)">Check a CSV of students…</AppButton>
  <ThetaSheetDialog v-if="sheetRequest" :request="sheetRequest" @close="sheetRequest = null" />
</template>

<style scoped>
form {
  --label-width: 4rem;
  gap: var(--space-1);
}

.short {
  --label-width: auto;
}

.settings {
  display: grid;
  grid-template-columns: 9fr 10fr 7fr;
  align-items: start;
  gap: var(--space-2);
}

.last > .field,
.early > textarea {
  flex: 1;
}

textarea {
  min-width: 0;
  max-height: 5lh;
  padding-block: var(--space-1);
  field-sizing: content;
  resize: none;
}

.sheet {
  align-self: flex-start;
}

.error {
  color: var(--danger);
}

.verdict {
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--accent-soft);
  font-weight: 500;

  &[data-verdict='correct'] {
    background: var(--good-soft);
  }

  &:is([data-verdict='mistake'], [data-verdict='diverged'], [data-verdict='sensitive']) {
    background: var(--warning-soft);
  }
}
</style>
