<script setup lang="ts">
/** The two usual families, one click away, and a panel with every other, its link and its exposure. */
import { ChevronDown } from '@lucide/vue';
import { computed, defineAsyncComponent } from 'vue';
import { getFamily, type FamilyName } from '#shared/families/registry';
import AppPopover from '../components/AppPopover.vue';
import SegmentedControl from '../components/fields/SegmentedControl.vue';
import { trackImport } from '../components/track-import';
import { setModel } from '../state/workspace/workspace';
import { model } from './model-selection';

const FamilyPanel = defineAsyncComponent(trackImport(() => import('./FamilyPanel.vue')));

const usualFamilies: FamilyName[] = ['linear', 'logistic'];
const options = usualFamilies.map((family) => ({ value: family, label: getFamily({ family }).labels.title }));

/** Any other model is named on the button. */
const otherTitle = computed(() => {
  const { family, link, estimatesDispersion } = model.value;
  if (usualFamilies.includes(family) && !link && !estimatesDispersion) return undefined;
  return [getFamily({ family }).labels.title, link && `${link} link`, estimatesDispersion && 'quasi']
    .filter(Boolean)
    .join(', ');
});
</script>

<template>
  <div class="chooser row">
    <SegmentedControl
      class="usual"
      label="Kind of model"
      small
      :options
      :model-value="otherTitle ? undefined : model.family"
      @update:model-value="setModel({ family: $event, link: undefined, estimatesDispersion: undefined })"
    />
    <AppPopover
      v-slot="{ close }"
      label="Other kinds of model"
      :text="otherTitle"
      small
      :variant="otherTitle ? 'primary' : 'quiet'"
      :icon="ChevronDown"
    >
      <FamilyPanel :close />
    </AppPopover>
  </div>
</template>

<style scoped>
.chooser {
  flex-wrap: wrap;
  gap: var(--space-1);
}

/* The segments yield their padding, so a name as long as Multinomial fits beside them and a scroll bar. */
.usual {
  flex: 100 1 0;

  &.small > :deep(label) {
    padding-inline: 2px;
  }
}

/* A longer name fills a row of its own. */
.chooser > .popover {
  display: grid;
  flex-grow: 1;
}
</style>
