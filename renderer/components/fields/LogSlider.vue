<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { formatNumber } from '#shared/base/format';

const props = defineProps<{
  label: string;
  value: number;
  minimum: number;
  maximum: number;
  round: (value: number) => number;
  /** The track is hatched above this value. */
  limit?: number | null;
  /** A marker is drawn at this value. */
  best?: number | null;
}>();
const emit = defineEmits<{ slide: [value: number] }>();

const POSITION_COUNT = 250;

const toFraction = (value: number): number =>
  Math.min(1, Math.max(0, Math.log(value / props.minimum) / Math.log(props.maximum / props.minimum)));

// Several positions can round to one value, so the last position is stored to let arrow keys move past them.
const lastInput = shallowRef({ position: 0, value: NaN });
const position = computed(() =>
  lastInput.value.value === props.value
    ? lastInput.value.position
    : Math.round(POSITION_COUNT * toFraction(props.value)),
);

function onInput(event: Event): void {
  const position = (event.target as HTMLInputElement).valueAsNumber;
  const value = props.round(props.minimum * (props.maximum / props.minimum) ** (position / POSITION_COUNT));
  lastInput.value = { position, value };
  emit('slide', value);
}
</script>

<template>
  <div class="slider">
    <div class="track" aria-hidden="true">
      <span v-if="limit" class="over-limit" :style="{ left: `${100 * toFraction(limit)}%` }" />
      <span v-if="best" class="best" :style="{ left: `${100 * toFraction(best)}%` }" />
    </div>
    <input
      type="range"
      :max="POSITION_COUNT"
      :value="position"
      :aria-label="label"
      :aria-valuetext="formatNumber(value)"
      @input="onInput"
    />
  </div>
</template>

<style scoped>
.slider {
  --thumb: 1rem;
  position: relative;
  display: grid;
  align-items: center;
}

.track {
  position: absolute;
  inset-inline: calc(var(--thumb) / 2);
  height: 0.3rem;
  border-radius: 1rem;
  background: var(--border-strong);
}

.over-limit {
  position: absolute;
  inset: -0.2rem 0;
  border-left: 2px solid var(--danger);
  background: repeating-linear-gradient(135deg, var(--danger) 0 1.5px, var(--danger-soft) 1.5px 4px);
}

.best {
  position: absolute;
  top: 0.55rem;
  width: 0.6rem;
  height: 0.45rem;
  background: var(--good);
  clip-path: polygon(50% 0, 100% 100%, 0 100%);
  translate: -50%;
}

input {
  position: relative;
  width: 100%;
  background: none;
  appearance: none;
  cursor: pointer;

  &::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
    appearance: none;
  }

  &::-moz-range-thumb {
    border: 2px solid var(--surface);
    background: var(--accent);
  }
}
</style>
