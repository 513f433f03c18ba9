import { shallowRef } from 'vue';

/** `column` is the computed column to edit; without it, the dialog adds one. */
export const definitionDialog = shallowRef<{ kind: 'column' | 'filter'; column?: string } | null>(null);

export function editDefinition(column?: string): void {
  definitionDialog.value = { kind: 'column', column };
}

export function editFilter(): void {
  definitionDialog.value = { kind: 'filter' };
}

export function closeDefinitionDialog(): void {
  definitionDialog.value = null;
}
