<script setup lang="ts">
/** The iterates of gradient descent on the contours of a quadratic cost. */
const steps = Array.from({ length: 12 }, (_, step) => [-112 * 0.79 ** step, 27 * (-0.76) ** step]);
</script>

<template>
  <svg viewBox="-150 -85 300 170" aria-hidden="true">
    <g transform="rotate(-18)">
      <ellipse v-for="ring in 5" :key="ring" :rx="ring * 28" :ry="ring * 11.5" />
      <polyline :points="steps.join(' ')" />
      <circle v-for="([x, y], step) in steps" :key="step" :cx="x" :cy="y" :r="4 - step / 5" />
    </g>
  </svg>
</template>

<style scoped>
ellipse {
  fill: var(--accent);
  fill-opacity: 0.06;
  stroke: var(--accent);
  stroke-opacity: 0.45;
}

polyline {
  fill: none;
  stroke: var(--text);
  stroke-width: 1.6;
  stroke-linejoin: round;
}

circle {
  fill: var(--text);
}
</style>
