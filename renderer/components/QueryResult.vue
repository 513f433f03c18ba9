<script setup lang="ts">
import { computed } from 'vue';
import { dataError, isEmptyCanvas } from '../state/engine/shared-queries';
import { type QueryStatus, resumeQueries } from '../state/engine/use-query';
import AppButton from './AppButton.vue';
import NoticeBox from './NoticeBox.vue';

const props = defineProps<{ query: QueryStatus }>();

/** An error in the table or the fit fails every query, so only the notice bar displays it. */
const isInNoticeBar = computed(() => {
  const error = props.query.error.value;
  return error && error.code !== 'cancelled' && error.message === dataError.value?.message;
});
</script>

<template>
  <div class="result" :aria-busy="query.pending.value">
    <p v-if="isInNoticeBar" class="placeholder muted">
      {{
        isEmptyCanvas
          ? 'Appears once there are points to fit.'
          : 'Appears once the notice above is dealt with.'
      }}
    </p>
    <NoticeBox v-else-if="query.error.value" :notice="query.error.value">
      <AppButton v-if="query.error.value.code === 'cancelled'" small @click="resumeQueries">Resume</AppButton>
    </NoticeBox>
    <slot v-else />
  </div>
</template>

<style scoped>
.result {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: inherit;
  min-width: 0;
  min-height: 0;

  /* A stale result is dimmed, to distinguish it from a current one. */
  &[aria-busy='true'] {
    opacity: 0.4;
    transition: opacity 0.15s 0.4s;
  }
}

.placeholder {
  margin: auto;
  padding: var(--space-4);
  text-align: center;
}
</style>
