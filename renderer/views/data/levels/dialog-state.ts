import { shallowRef } from 'vue';

/** The column whose levels are being edited. */
export const levelsColumn = shallowRef<string | null>(null);

export function editLevels(column: string): void {
  levelsColumn.value = column;
}
