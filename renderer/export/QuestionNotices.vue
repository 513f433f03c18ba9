<script setup lang="ts">
/** Says what a hand-out does with the lesson's questions, and warns of those that students could not answer. */
import { isAssignment } from '#shared/documents/lesson/assignment';
import NoticeBox from '../components/NoticeBox.vue';
import { useQuery } from '../state/engine/use-query';
import { workspace } from '../state/workspace/workspace';

const { data: notices } = useQuery('listQuestionProblems', () => ({ workspace: workspace.value }));
</script>

<template>
  <p v-if="workspace.lesson && isAssignment(workspace.lesson)">
    The answers and explanations are left out. Save this workbook too: you need it for marking.
  </p>
  <NoticeBox v-for="notice in notices" :key="notice.message" :notice />
</template>
