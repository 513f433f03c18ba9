/** Detects whether a change belongs to the same drag or key repeat as the previous one. */
import { computed, shallowRef } from 'vue';

const GESTURE_TIMEOUT_MS = 700;
/** A gesture that makes no change for this long is inactive, although it may continue. */
const PAUSE_MS = 150;

let lastChange: { name: string; time: number } | null = null;
let isPointerDown = false;
let pauseTimer: number | undefined;
const isActive = shallowRef(false);

/** True while a drag or key repeat is making changes. Work that can wait is deferred meanwhile. */
export const isGestureActive = computed(() => isActive.value);
/** The same, without becoming a reactive dependency. */
export const isGestureActiveNow = (): boolean => pauseTimer !== undefined;

function setGestureActive(active: boolean): void {
  clearTimeout(pauseTimer);
  pauseTimer = active ? window.setTimeout(setGestureActive, PAUSE_MS, false) : undefined;
  isActive.value = active;
}

export function endGesture(): void {
  lastChange = null;
  setGestureActive(false);
}

export function continueGesture(name: string | undefined): boolean {
  const time = performance.now();
  const isSameGesture =
    lastChange !== null &&
    lastChange.name === name &&
    (isPointerDown || time - lastChange.time < GESTURE_TIMEOUT_MS);
  lastChange = name === undefined ? null : { name, time };
  setGestureActive(name !== undefined);
  return isSameGesture;
}

function onPointer({ type }: PointerEvent): void {
  isPointerDown = type === 'pointerdown';
  if (isPointerDown) return endGesture();
  if (lastChange) lastChange.time = performance.now();
  setGestureActive(false);
}

for (const type of ['pointerdown', 'pointerup', 'pointercancel'] as const)
  addEventListener(type, onPointer, true);
