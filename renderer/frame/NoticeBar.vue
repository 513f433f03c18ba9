<script setup lang="ts">
import { ChevronDown, ChevronUp, X } from '@lucide/vue';
import { computed, shallowReactive, shallowRef } from 'vue';
import type { Notice } from '#shared/base/notice';
import AppButton from '../components/AppButton.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { dataError, fitSummaryQuery, isEmptyCanvas, tableSummaryQuery } from '../state/engine/shared-queries';
import { resumeQueries } from '../state/engine/use-query';
import { workspace } from '../state/workspace/workspace';
import CompanionOffer from '../document/opening/CompanionOffer.vue';

/** The import and fit notices, most severe first. Only the first is visible until the list is expanded. */
const severities: Notice['severity'][] = ['error', 'warning', 'info'];

const dismissedMessages = shallowReactive(new Set<string>());
const isExpanded = shallowRef(false);

/** During a lesson, info notices appear only in the Data view, to save vertical space. */
const isInLesson = computed(() => workspace.value.lesson !== undefined && workspace.value.view !== 'data');

const notices = computed(() => {
  const allNotices = [
    ...(dataError.value && !isEmptyCanvas.value ? [dataError.value] : []),
    ...(fitSummaryQuery.data.value?.notices ?? []),
    ...(tableSummaryQuery.data.value?.notices ?? []),
  ];
  // A dismissed warning reappears if it becomes the fit's error.
  return allNotices
    .filter(({ severity, code }) => severity !== 'info' || code === 'cancelled' || !isInLesson.value)
    .filter(({ message }, index) => allNotices.findIndex((other) => other.message === message) === index)
    .filter(({ message, severity }) => severity === 'error' || !dismissedMessages.has(message))
    .sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
});
const visibleNotices = computed(() => (isExpanded.value ? notices.value : notices.value.slice(0, 1)));
</script>

<template>
  <section class="notice-bar stack" aria-label="Notices" aria-live="polite">
    <CompanionOffer :sources="workspace.data.sources" />
    <NoticeBox v-for="(notice, index) in visibleNotices" :key="notice.message" :notice>
      <AppButton v-if="notice.code === 'cancelled'" small @click="resumeQueries">Resume</AppButton>
      <template #end>
        <AppButton
          v-if="index === 0 && notices.length > 1"
          class="action"
          variant="quiet"
          small
          :icon="isExpanded ? ChevronUp : ChevronDown"
          :aria-expanded="isExpanded"
          @click="isExpanded = !isExpanded"
        >
          {{ isExpanded ? 'Fewer' : `${notices.length - 1} more` }}
        </AppButton>
        <AppButton
          v-if="notice.severity !== 'error' && notice.code !== 'cancelled'"
          class="action"
          variant="quiet"
          small
          :icon="X"
          label="Dismiss"
          @click="dismissedMessages.add(notice.message)"
        />
      </template>
    </NoticeBox>
  </section>
</template>

<style scoped>
.notice-bar {
  flex: none;
  gap: var(--space-1);
  max-height: 45%;
  overflow: auto;

  /* Stays in the DOM while empty, because a live region must exist before its content changes. */
  &:not(:has(*)) {
    margin-bottom: calc(-1 * var(--space-2));
  }
}

.action {
  margin-block: -0.2rem;
}
</style>
