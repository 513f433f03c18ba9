<script setup lang="ts">
import { computedAsync } from '@vueuse/core';
import { computed } from 'vue';
import type { Source } from '#shared/table/data-spec';
import AppButton from '../../components/AppButton.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { runUserAction } from '../../state/notifications';
import { openSources } from './open-files';
import { findPairOffer } from './find-pair-offer';

/** Offers to open a single x file together with its y file, or the reverse. */
const props = defineProps<{ sources: Source[] }>();

const singleSource = computed(() => (props.sources.length === 1 ? props.sources[0] : null));
const offer = computedAsync(async () => singleSource.value && findPairOffer(singleSource.value), null);
</script>

<template>
  <NoticeBox
    v-if="offer?.sources.some(({ file }) => file.id === singleSource?.file.id)"
    :notice="{ code: 'companion', severity: 'info', message: offer.message }"
  >
    <AppButton variant="primary" small @click="runUserAction(() => openSources(offer!.sources))"
      >Open both</AppButton
    >
  </NoticeBox>
</template>
