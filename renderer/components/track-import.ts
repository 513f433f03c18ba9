import { shallowRef } from 'vue';
import { useBusy } from '../state/busy';

const pendingImportCount = shallowRef(0);
useBusy(() => pendingImportCount.value > 0);

/** Wraps a dynamic import, so that the window counts as busy while it loads. */
export function trackImport<Module>(load: () => Promise<Module>): () => Promise<Module> {
  return () => {
    pendingImportCount.value++;
    return load().finally(() => pendingImportCount.value--);
  };
}
