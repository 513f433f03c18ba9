import { shallowRef, watch } from 'vue';
import { documentId, openWorkspace } from '../state/workspace/workspace';

export type PanelTab = 'lesson' | 'notes';

/** The side panel's active tab; null while the panel is closed. */
export const panelTab = shallowRef<PanelTab | null>(null);
export const isEditingLesson = shallowRef(false);

/** Opens the panel for a workbook that has a lesson or notes. */
watch(documentId, () => {
  const opened = openWorkspace.value;
  panelTab.value = opened?.lesson ? 'lesson' : opened?.notes ? 'notes' : null;
  isEditingLesson.value = false;
});

export function togglePanel(): void {
  panelTab.value = panelTab.value ? null : openWorkspace.value?.lesson ? 'lesson' : 'notes';
}
