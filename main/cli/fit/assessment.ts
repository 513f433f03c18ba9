/** What --classify, --folds and a test set add to a fit. Each takes further passes over the rows, so all are opt-in. */
import { describeHosmerLemeshowTest } from '#shared/analysis/diagnostics/hosmer-lemeshow';
import { formatNumber } from '#shared/base/format';
import { createConfusionTable } from '#shared/documents/tables/statistics';
import { getClassification } from '#shared/engine/queries/statistics/diagnostics';
import { getValidation } from '#shared/engine/queries/statistics/validation';
import { createScoreTable } from '#shared/documents/tables/comparison';
import { getTestSet, type TestSetRequest, type ValidationRequest } from '#shared/engine/results/test-set';
import { getFamily } from '#shared/families/registry';
import { session, context } from '../engine';
import type { FitFlags } from '../options/fit';
import { joinBlocks, formatLabelledLines, formatParagraph } from '../terminal/layout';
import { assessClasses } from './class-assessment';
import { createFoldSettings } from '../options/statistics';
import { formatExportedTable, formatResultTable } from '../terminal/result-table';
import { assessHypotheses } from './hypotheses';

export interface Assessment {
  json: object;
  text: string;
}

async function assessClassification(request: TestSetRequest, givenThreshold?: number): Promise<Assessment> {
  if (getFamily(request.model).classLoss && givenThreshold === undefined) return assessClasses(request);
  const threshold = givenThreshold ?? 0.5;
  const { classes, confusion, measures, areaUnderCurve, hosmerLemeshow, testSetName } =
    await getClassification(session, { ...request, threshold }, context);
  const total = Object.values(confusion).reduce((sum, count) => sum + count);
  const accuracy = (confusion.truePositives + confusion.trueNegatives) / total;
  return {
    json: {
      classification: {
        threshold,
        ...confusion,
        accuracy,
        areaUnderCurve,
        hosmerLemeshow,
        testSet: testSetName,
      },
    },
    text: joinBlocks(
      formatParagraph(
        `The best fit predicts ${classes[1]} from a probability of ${threshold}.${testSetName ? ` These are the rows of the test set, ${testSetName}.` : ''}`,
      ),
      formatExportedTable(createConfusionTable(confusion, classes)),
      formatLabelledLines([
        ...[...measures, ...(hosmerLemeshow ? [describeHosmerLemeshowTest(hosmerLemeshow)] : [])].map(
          ({ label, value }): [string, string] => [label, value],
        ),
        ['AUC', formatNumber(areaUnderCurve)],
      ]),
    ),
  };
}

async function assessValidation(
  request: ValidationRequest,
  key: 'validation' | 'test',
  settings: object,
): Promise<Assessment> {
  const result = await getValidation(session, request, context);
  const scores = result.scores.map(({ label, training, heldOut }) => ({ name: label, training, heldOut }));
  return {
    json: { [key]: { ...settings, scores } },
    text: formatResultTable(createScoreTable(result, key === 'test' ? 'The test set' : 'Validation')),
  };
}

export async function assessFit(
  { data, model, testSources }: TestSetRequest,
  flags: FitFlags,
): Promise<Assessment[]> {
  const { classify: shouldClassify, threshold, folds } = flags;
  const request = { data, model, testSources };
  const validation = createFoldSettings(flags);
  const testSet = await getTestSet(session, request, context);
  return [
    ...(await assessHypotheses(request, flags)),
    ...(shouldClassify || threshold !== undefined ? [await assessClassification(request, threshold)] : []),
    ...(validation
      ? [await assessValidation({ ...request, validation }, 'validation', { folds, seed: validation.seed })]
      : []),
    ...(testSet
      ? [
          await assessValidation({ ...request, validation: { method: 'test-set' } }, 'test', {
            rowsUsed: testSet.rows.length,
            notes: testSet.notes,
          }),
        ]
      : []),
  ];
}
