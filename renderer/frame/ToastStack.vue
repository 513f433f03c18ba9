<script setup lang="ts">
import { X } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { topDialog } from '../components/top-dialog';
import { announcement, dismissToast, toasts } from '../state/notifications';
import ProgressCard from './ProgressCard.vue';
</script>

<template>
  <!-- Everything outside a modal dialog is inert, so the toasts are teleported into the topmost one. -->
  <Teleport :to="topDialog ?? 'body'">
    <section class="toasts" aria-label="Messages">
      <div class="stack" aria-live="polite">
        <NoticeBox
          v-for="notice in toasts"
          :key="notice.message"
          class="toast"
          :notice="{ ...notice, fixes: [] }"
          :role="notice.severity === 'error' ? 'alert' : undefined"
        >
          <template #end>
            <AppButton
              class="dismiss"
              variant="quiet"
              small
              :icon="X"
              label="Dismiss"
              @click="dismissToast(notice)"
            />
          </template>
        </NoticeBox>
      </div>
      <ProgressCard class="toast" />
      <p class="visually-hidden" role="status" data-reading="announcement">{{ announcement }}</p>
    </section>
  </Teleport>
</template>

<style scoped>
.toasts {
  position: fixed;
  right: var(--space-4);
  bottom: 4rem;
  z-index: 20;
  width: min(28rem, 92vw);
}

.toast {
  border: 1px solid var(--border);
  box-shadow: var(--shadow);
}

.dismiss {
  margin-block: -0.2rem;
}
</style>
