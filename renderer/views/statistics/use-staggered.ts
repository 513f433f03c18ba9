import { type Ref, shallowRef, watch } from 'vue';
import { useBusy } from '../../state/busy';

const pendingUpdates = new Set<() => void>();

function runNextUpdate(): void {
  const [updateMirror] = pendingUpdates;
  pendingUpdates.delete(updateMirror);
  updateMirror();
  if (pendingUpdates.size > 0) requestAnimationFrame(runNextUpdate);
}

/** Mirrors `source`. One mirror is updated per animation frame, so that several plots never render in one task. */
export function useStaggered<Value>(getValue: () => Value): Ref<Value | null> {
  const mirror = shallowRef<Value | null>(null);
  const isOutdated = shallowRef(false);
  useBusy(() => isOutdated.value);
  function updateMirror(): void {
    mirror.value = getValue();
    isOutdated.value = false;
  }
  watch(
    getValue,
    () => {
      if (pendingUpdates.size === 0) requestAnimationFrame(runNextUpdate);
      pendingUpdates.add(updateMirror);
      isOutdated.value = true;
    },
    { immediate: true },
  );
  return mirror;
}
