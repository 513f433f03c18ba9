<script setup lang="ts">
import { formatCount } from '#shared/base/format';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, selectedRow, showRow } from '../../state/workspace/workspace';
import { setRowsExcluded } from '../../state/workspace/exclusion';

const { data: details } = useQuery('getRowDetails', () =>
  selectedRow.value === null ? null : { ...modelRequest.value, row: selectedRow.value },
);
</script>

<template>
  <AppCard :title="details ? `Row ${formatCount(details.row + 1)}` : 'Selected row'" data-test="selected-row">
    <template v-if="details" #actions>
      <AppButton small @click="showRow(details.row)">Show in data</AppButton>
      <AppButton small @click="setRowsExcluded([details.row], !details.excluded)">
        {{ details.excluded ? 'Restore' : 'Exclude' }}
      </AppButton>
    </template>
    <div aria-live="polite">
      <dl v-if="details" class="small">
        <template v-for="({ label, text }, index) in details.facts" :key="index">
          <dt class="muted">{{ label }}</dt>
          <dd>{{ text }}</dd>
        </template>
      </dl>
      <p v-else class="muted small">Click a point in any plot to find its row.</p>
    </div>
  </AppCard>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: minmax(0, auto) minmax(0, auto);
  justify-content: space-between;
  gap: 0 var(--space-2);
  overflow-wrap: break-word;
}

dt {
  overflow-wrap: anywhere;
}

dd {
  text-align: right;
}
</style>
