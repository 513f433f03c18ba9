<script setup lang="ts">
import { Columns3 } from '@lucide/vue';
import AppPopover from '../../../components/AppPopover.vue';
import CheckField from '../../../components/fields/CheckField.vue';
import { useIncrementalList } from '../../../components/use-incremental-list';
import { setExploration } from '../../../state/workspace/exploration';

const props = defineProps<{ names: string[]; selected: string[]; maxCount: number }>();
const visibleNames = useIncrementalList(() => props.names);

function toggleColumn(name: string, isSelected?: boolean): void {
  const others = props.selected.filter((other) => other !== name);
  setExploration({ columns: isSelected ? [...others, name] : others });
}
</script>

<template>
  <AppPopover label="Columns" :text="`${selected.length} of ${names.length} columns`" :icon="Columns3" small>
    <div role="group" aria-label="Columns to show">
      <p v-if="names.length > maxCount" class="muted small">At most {{ maxCount }}</p>
      <CheckField
        v-for="name in visibleNames"
        :key="name"
        :label="name"
        :disabled="selected.length >= maxCount && !selected.includes(name)"
        :model-value="selected.includes(name)"
        @update:model-value="toggleColumn(name, $event)"
      />
    </div>
  </AppPopover>
</template>
