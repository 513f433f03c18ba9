<script setup lang="ts">
import { computed, useId } from 'vue';
import type { ImportReport } from '#shared/engine/queries/data';
import type { ImportOptions } from '#shared/table/data-spec';
import NumberField from '../../../components/fields/NumberField.vue';
import SelectField from '../../../components/fields/SelectField.vue';
import MissingCodesInput from './MissingCodesInput.vue';
import VariableSelector from './VariableSelector.vue';

/** The detected settings of one source, each in the control that overrides it. */
const props = defineProps<{ metadata: ImportReport['sources'][number] }>();
const options = defineModel<ImportOptions>({ required: true });

interface SelectSetting {
  key: keyof ImportOptions;
  label: string;
  options: { value: unknown; label: string }[];
}

const codesId = useId();
const updateOptions = (change: ImportOptions): void => void (options.value = { ...options.value, ...change });
const getDetectedText = (key: keyof ImportOptions): string | undefined =>
  props.metadata.statements.find(({ option }) => option === key)?.text;

const encodings = [
  'utf-8',
  'windows-1252',
  'utf-16le',
  'utf-16be',
  'macintosh',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'gb18030',
  'big5',
  'euc-kr',
];

const settings = computed(() => {
  const { format, sheet, columns } = props.metadata;
  const createSetting = (
    key: keyof ImportOptions,
    label: string,
    values: [unknown, string][],
  ): SelectSetting => {
    const detected = options.value[key] === undefined && getDetectedText(key);
    const automatic = { value: undefined as unknown, label: detected ? `Auto: ${detected}` : 'Auto' };
    return {
      key,
      label,
      options: [automatic, ...values.map(([value, textPlan]) => ({ value, label: textPlan }))],
    };
  };
  const toOptionPairs = (names: string[]): [string, string][] => names.map((name) => [name, name]);
  const hasDates = options.value.dateOrder || columns.some(({ kind }) => kind === 'date');
  const encodingSetting = createSetting(
    'encoding',
    'Encoding',
    toOptionPairs([...new Set([...encodings, options.value.encoding ?? 'utf-8'])]),
  );
  if (isBinary.value) return format === 'spss' || format === 'stata' ? [encodingSetting] : [];
  return [
    sheet && createSetting('sheet', 'Sheet', toOptionPairs(sheet.all)),
    format === 'text' &&
      createSetting('separator', 'Separator', [
        ['whitespace', 'Spaces'],
        ['tab', 'Tabs'],
        ['comma', 'Commas'],
        ['semicolon', 'Semicolons'],
        ['pipe', 'Vertical bars'],
      ]),
    createSetting('decimal', 'Decimal mark', [
      ['point', 'Point: 1,234.5'],
      ['comma', 'Comma: 1.234,5'],
    ]),
    createSetting('header', 'Header', [
      [true, 'The first row'],
      [false, 'None'],
    ]),
    format === 'text' &&
      createSetting('comments', 'Comments', [
        [true, 'After % or #'],
        [false, 'None'],
      ]),
    format === 'text' && encodingSetting,
    hasDates &&
      createSetting('dateOrder', 'Dates', [
        ['dmy', 'Day first: 31/01'],
        ['mdy', 'Month first: 01/31'],
      ]),
  ].filter((entry) => !!entry);
});

const isBinary = computed(() => props.metadata.format !== 'text' && !props.metadata.sheet);
const lineNoun = computed(() => (props.metadata.sheet ? 'row' : 'line'));
const textPlan = computed(() => props.metadata.text);
</script>

<template>
  <VariableSelector
    v-if="metadata.variables"
    :variables="metadata.variables"
    @choose="updateOptions({ variables: $event })"
  />
  <div class="settings">
    <SelectField
      v-for="choice in settings"
      :key="choice.key"
      :label="choice.label"
      :options="choice.options"
      :model-value="options[choice.key]"
      @update:model-value="updateOptions({ [choice.key]: $event })"
    />
    <template v-if="!isBinary">
      <NumberField
        :label="`Skip ${lineNoun}s`"
        :placeholder="textPlan ? `Auto: ${(textPlan.headerLine ?? textPlan.firstLine) - 1}` : 'Auto'"
        integer
        :minimum="0"
        :model-value="options.skipLines"
        @update:model-value="updateOptions({ skipLines: $event })"
      />
      <NumberField
        :label="`Last ${lineNoun}`"
        :placeholder="`Auto: ${textPlan?.lastLine ?? 'the end'}`"
        integer
        :minimum="1"
        :model-value="options.lastLine"
        @update:model-value="updateOptions({ lastLine: $event })"
      />
    </template>
    <div class="field">
      <label :for="codesId">Missing codes</label>
      <MissingCodesInput
        :id="codesId"
        placeholder="For every column"
        :columns="metadata.columns"
        :model-value="options.missingCodes"
        @update:model-value="updateOptions({ missingCodes: $event })"
      />
    </div>
  </div>
</template>

<style scoped>
.settings {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr));
  align-items: start;
  gap: var(--space-2) var(--space-3);
}

.settings > .field {
  display: flex;
  flex-direction: column;
  align-items: stretch;
}

.settings :deep(label) {
  font-size: var(--text-small);
}
</style>
