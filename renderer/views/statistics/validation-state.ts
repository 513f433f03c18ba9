import { computed } from 'vue';
import { defaultValidation } from '#shared/analysis/validation/splits';
import { appendEdit } from '#shared/documents/workspace/changes';
import type { Source } from '#shared/table/data-spec';
import { tableSummaryQuery } from '../../state/engine/shared-queries';
import { modelRequest, updateWorkspace, workspace } from '../../state/workspace/workspace';

export const testCondition = computed(() => tableSummaryQuery.data.value?.testCondition);
export const hasTestSet = computed(() => (workspace.value.testSources ?? testCondition.value) !== undefined);

const testSetRequest = computed(() => ({ ...modelRequest.value, testSources: workspace.value.testSources }));

export const validationRequest = computed(() => ({
  ...testSetRequest.value,
  validation: { ...defaultValidation, ...workspace.value.statistics.validation },
}));

export const classificationRequest = computed(() => ({
  ...testSetRequest.value,
  classifiesTraining: workspace.value.statistics.classifiesTraining,
}));

/** Replaces the test set, and makes it the method of validation. With neither field, it removes the test set. */
export function setTestSet({ expression, sources }: { expression?: string; sources?: Source[] }): void {
  const isRemoval = !expression && !sources;
  updateWorkspace((current) => {
    const { statistics } = current;
    const method = isRemoval ? defaultValidation.method : 'test-set';
    return {
      ...(expression === testCondition.value
        ? current
        : appendEdit(current, { kind: 'hold-out', expression })),
      testSources: sources,
      statistics: { ...statistics, validation: { ...statistics.validation, method } },
    };
  });
}
