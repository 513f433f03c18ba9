<script setup lang="ts">
import { Circle, CircleCheck } from '@lucide/vue';
import { computed, watchPostEffect } from 'vue';
import { isAssignment } from '#shared/documents/lesson/assignment';
import { captureSetup } from '#shared/documents/lesson/changes';
import type { GoalCondition } from '#shared/documents/lesson/lesson';
import { describeCondition, formatQuantityValue, isConditionMet } from '#shared/documents/lesson/goal';
import { useQuery } from '../../state/engine/use-query';
import { workspace } from '../../state/workspace/workspace';
import { useQuantityValues } from './use-quantity-values';

const props = defineProps<{ goal: GoalCondition[]; isDone: boolean; points?: string }>();
const emit = defineEmits<{ met: [] }>();
const { quantityValues, pending } = useQuantityValues();

const conditions = computed(() =>
  props.goal.map((condition) => {
    const value = quantityValues.value[condition.quantity];
    return {
      text: describeCondition(condition),
      currentValue: formatQuantityValue(condition.quantity, value),
      isSatisfied: isConditionMet(condition, value),
    };
  }),
);

const areConditionsMet = computed(
  () => !props.isDone && conditions.value.every(({ isSatisfied }) => isSatisfied),
);

/** In an assignment, only a state that the marker will accept meets the goal. */
const needsVerification = computed(() => !!workspace.value.lesson && isAssignment(workspace.value.lesson));
const verification = useQuery('verifyGoal', () => {
  const { lesson } = workspace.value;
  if (!lesson || !needsVerification.value || !areConditionsMet.value) return null;
  return {
    workspace: workspace.value,
    step: lesson.steps[lesson.position],
    setup: captureSetup(workspace.value),
  };
});
const rejection = computed(() => verification.error.value?.message ?? verification.data.value?.reason);

// A post effect, so that a workspace change has already marked the queries as pending.
watchPostEffect(() => {
  if (!areConditionsMet.value || pending.value || verification.pending.value) return;
  if (!needsVerification.value || verification.data.value?.isMet) emit('met');
});
</script>

<template>
  <section class="goal" :class="{ done: isDone }" aria-label="Goal" :aria-busy="pending">
    <div class="row">
      <h4 class="eyebrow">{{ isDone ? 'Goal met' : 'Goal' }}</h4>
      <span v-if="points" class="current-value muted small">{{ points }}</span>
    </div>
    <ul>
      <li v-for="({ text, currentValue, isSatisfied }, index) in conditions" :key="index" class="row">
        <component
          :is="isSatisfied || isDone ? CircleCheck : Circle"
          :class="isSatisfied || isDone ? 'met' : 'muted'"
          role="img"
          :aria-label="isSatisfied || isDone ? 'Met' : 'Not yet'"
          :aria-hidden="false"
        />
        <span>{{ text }}</span>
        <span v-if="!isSatisfied && !isDone" class="current-value muted small">now {{ currentValue }}</span>
      </li>
    </ul>
    <p v-if="rejection" class="rejection small" role="status">{{ rejection }}</p>
  </section>
</template>

<style scoped>
.goal {
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.done {
  background: var(--good-soft);
}

.done h4,
.met {
  color: var(--good);
}

ul {
  padding: 0;
}

li {
  margin-top: var(--space-1);
}

.rejection {
  margin-top: var(--space-1);
  color: var(--warning);
}

.current-value {
  margin-left: auto;
  text-align: right;
}
</style>
