<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue';
import AppButton from '../components/AppButton.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { showMarking } from './marking-state';

defineProps<{ label: string }>();

const button = useTemplateRef('button');
onMounted(() => button.value!.$el.focus());
</script>

<template>
  <NoticeBox
    :notice="{ code: 'student-state', severity: 'info', message: `${label} Changes here are not kept.` }"
  >
    <AppButton ref="button" small variant="primary" @click="showMarking">Back to marking</AppButton>
  </NoticeBox>
</template>
