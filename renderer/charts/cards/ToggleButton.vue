<script setup lang="ts">
import AppButton from '../../components/AppButton.vue';

const isPressed = defineModel<boolean>();
</script>

<template>
  <AppButton small variant="quiet" class="toggle" :aria-pressed="isPressed" @click="isPressed = !isPressed">
    <slot />
  </AppButton>
</template>
