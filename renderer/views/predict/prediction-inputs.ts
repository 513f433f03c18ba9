/** The inputs of the Predict view. They persist across views, and are reset with the document. */

import { computed, shallowRef, watch } from 'vue';
import type { CaseValue, TypedCase } from '#shared/analysis/prediction/typed-case';
import type { FileRef } from '#shared/base/files';
import type { Source } from '#shared/table/data-spec';
import { runQuery } from '../../state/engine/engine-client';
import { openFiles } from '../../document/opening/open-files';
import {
  documentId,
  modelRequest,
  openWorkspace,
  updateWorkspace,
  workspace,
} from '../../state/workspace/workspace';

export const predictionModes = [
  { value: 'case', label: 'One case' },
  { value: 'file', label: 'A file of cases' },
  { value: 'inverse', label: 'In reverse' },
] as const;
export const predictionMode = shallowRef<(typeof predictionModes)[number]['value']>('case');
/** The file to predict for, or the open data's own rows. */
export const caseSources = shallowRef<Source[] | 'open-data' | null>(null);

export const currentModelSource = computed(() => ({
  ...modelRequest.value,
  threshold: workspace.value.statistics.threshold,
  confidenceLevel: workspace.value.statistics.confidenceLevel,
}));

/** A table, or an x file with its y file, holds cases. A workbook or a model opens as it does in any view. */
export async function receiveDroppedFiles(files: FileRef[]): Promise<void> {
  const kinds = await Promise.all(files.slice(0, 2).map((file) => runQuery('recogniseFile', { file })));
  if (files.length === 0 || files.length > 2 || kinds.some((kind) => kind !== 'data'))
    return openFiles(files);
  caseSources.value = files.map((file) => ({ file, options: {} }));
  predictionMode.value = 'file';
}

const EMPTY_CASE: TypedCase = { values: [] };
/** A model that is open without its data has no workspace to keep the case in. */
const modelFileCase = shallowRef(EMPTY_CASE);

export const typedCase = computed(() => openWorkspace.value?.typedCase ?? modelFileCase.value);

export function updateCase(change: Partial<TypedCase>, gesture?: string): void {
  const changed = { ...typedCase.value, ...change };
  if (openWorkspace.value) updateWorkspace((current) => ({ ...current, typedCase: changed }), { gesture });
  else modelFileCase.value = changed;
}

export function setCaseValue(typed: CaseValue): void {
  const others = typedCase.value.values.filter(({ column }) => column !== typed.column);
  updateCase({ values: [...others, typed] }, `case ${typed.column}`);
}

watch(documentId, () => {
  predictionMode.value = 'case';
  modelFileCase.value = EMPTY_CASE;
  caseSources.value = null;
});
