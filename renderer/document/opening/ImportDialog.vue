<script setup lang="ts">
import { computed } from 'vue';
import type { Source } from '#shared/table/data-spec';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import { runUserAction } from '../../state/notifications';
import { openSources } from './open-files';
import { useQuery } from '../../state/engine/use-query';
import CompanionOffer from './CompanionOffer.vue';
import ImportPanel from '../../views/data/import/ImportPanel.vue';

/** For sources that failed to import: the error, the raw lines and the import options. */
const sources = defineModel<Source[]>({ required: true });
const emit = defineEmits<{ close: [] }>();

const names = computed(() => sources.value.map(({ file }) => file.name).join(' + '));
const table = useQuery('getTableSummary', () => ({ data: { sources: sources.value, edits: [] } }));
const isReadable = computed(() => table.data.value !== null && !table.pending.value);
</script>

<template>
  <AppDialog :title="`Opening ${names}`" wide @close="emit('close')">
    <CompanionOffer :sources />
    <ImportPanel v-model:sources="sources" />
    <template #footer>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" :disabled="!isReadable" @click="runUserAction(() => openSources(sources))"
        >Open</AppButton
      >
    </template>
  </AppDialog>
</template>
