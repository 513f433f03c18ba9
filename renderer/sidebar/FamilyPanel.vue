<script setup lang="ts">
import { computed } from 'vue';
import { getFamily, getLink, listLinkNames, type FamilyName } from '#shared/families/registry';
import { familyUses } from '#shared/families/suggestions';
import { listComponentNames } from '#shared/formula/term-list';
import { formatName } from '#shared/table/expressions/format-expression';
import AppButton from '../components/AppButton.vue';
import CheckField from '../components/fields/CheckField.vue';
import SelectField from '../components/fields/SelectField.vue';
import { isCommandEnabled, runCommand } from '../state/commands';
import { useQuery } from '../state/engine/use-query';
import { setModel, workspace } from '../state/workspace/workspace';
import { candidateColumns, columns, model } from './model-selection';
import { terms } from './term-selection';

defineProps<{ close(): void }>();

const { data: outline } = useQuery('getResponseOutline', () => {
  const { data, model } = workspace.value;
  return { data, response: model.response, expressionRoles: model.expressionRoles };
});
const families = computed(() =>
  (Object.keys(familyUses) as FamilyName[]).map((family) => ({
    family,
    title: getFamily({ family }).labels.title,
    use: familyUses[family].use,
    isSuggested: !!outline.value && familyUses[family].suits(outline.value),
  })),
);

const links = computed(() => listLinkNames(model.value));
const setLink = (link: string): void =>
  setModel({ link: links.value.indexOf(link) === 0 ? undefined : link });

/** With a log link, an exposure's logarithm is the offset. */
const hasExposure = computed(() => getLink(model.value).invert(1) === Math.E);
const offsetOptions = computed(() => {
  const options = candidateColumns.value
    .filter(({ kind }) => kind === 'number')
    .map(({ name }) => ({
      label: name,
      value: hasExposure.value ? `log(${formatName(name)})` : formatName(name),
    }));
  const { offset } = model.value;
  const typed =
    offset === undefined || options.some(({ value }) => value === offset)
      ? []
      : [{ label: `offset(${offset})`, value: offset }];
  return [{ label: 'None', value: undefined }, ...typed, ...options];
});

/** The offset's column leaves the terms, since its coefficient is now fixed at 1. */
function setOffset(offset: string | undefined): void {
  const offsetNames = listComponentNames(offset === undefined ? [] : [offset]);
  const kept = terms.value!.filter(
    (term) => !listComponentNames(term).some((name) => offsetNames.includes(name)),
  );
  const used = [...listComponentNames(kept.flat()), ...offsetNames];
  const predictors = columns.value
    .filter(({ name }) => used.includes(name))
    .map(
      ({ name }) =>
        (!offsetNames.includes(name) && model.value.predictors.find(({ column }) => column === name)) || {
          column: name,
        },
    );
  setModel({ offset, terms: kept, degree: 1, predictors });
}
</script>

<template>
  <div class="panel stack">
    <fieldset>
      <legend class="visually-hidden">Family</legend>
      <label
        v-for="{ family, title, use, isSuggested } in families"
        :key="family"
        class="row"
        :data-family="family"
      >
        <input
          type="radio"
          name="family"
          :checked="model.family === family"
          @change="setModel({ family, link: undefined, estimatesDispersion: undefined })"
        />
        <strong>{{ title }}</strong>
        <span class="muted small">{{ use }}</span>
        <span v-if="isSuggested" class="suggested small">suits it</span>
      </label>
    </fieldset>
    <SelectField
      v-if="links.length > 1 && !getFamily(model).classLoss"
      label="Link"
      :options="links.map((link) => ({ value: link, label: link }))"
      :model-value="getLink(model).name"
      @update:model-value="setLink"
    />
    <SelectField
      v-if="terms && offsetOptions.length > 2 && !getFamily(model).classLoss"
      :label="hasExposure ? 'Exposure' : 'Offset'"
      :options="offsetOptions"
      :model-value="model.offset"
      @update:model-value="setOffset"
    />
    <CheckField
      v-if="getFamily(model).mayBeOverdispersed"
      label="Estimate the dispersion"
      :model-value="model.estimatesDispersion ?? false"
      @update:model-value="setModel({ estimatesDispersion: $event || undefined })"
    />
    <AppButton v-if="isCommandEnabled('fit-equation')" small @click="(close(), runCommand('fit-equation'))">
      Fit a curve by its equation
    </AppButton>
  </div>
</template>

<style scoped>
.panel {
  --label-width: 5rem;
  width: 30rem;
  max-width: 90vw;
  padding: var(--space-1);
}

fieldset {
  min-width: 0;
  margin: 0;
  padding: 0 0 var(--space-1);
  border: 0;
  border-bottom: 1px solid var(--border);
}

label {
  min-height: max(24px, 1.8rem);
  cursor: pointer;
}

strong {
  flex: 0 0 8.5rem;
  font-weight: 550;
}

.suggested {
  flex: none;
  margin-left: auto;
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  background: var(--good-soft);
  color: var(--good);
}
</style>
