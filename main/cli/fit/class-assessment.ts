/** What a model of several classes adds to a fit. */

import { formatPValue } from '#shared/analysis/inference/format-statistics';
import { createClassConfusionTable, createClassScoreTable } from '#shared/documents/tables/classes';
import { createNumberCell, createTextCell } from '#shared/documents/tables/result-table';
import { getClassAssessment, getProportionalOddsCheck } from '#shared/engine/queries/statistics/classes';
import type { ModelRequest } from '#shared/engine/requests';
import type { TestSetRequest } from '#shared/engine/results/test-set';
import { context, session } from '../engine';
import { formatLabelledLines, formatParagraph, joinBlocks } from '../terminal/layout';
import { formatExportedTable, formatResultTable } from '../terminal/result-table';
import type { Assessment } from './assessment';

export async function assessClasses(request: TestSetRequest): Promise<Assessment> {
  const { confusion, measures, testSetName } = await getClassAssessment(session, request, context);
  const classes = confusion.classes.map(({ name, precision, sensitivity, roc }) => ({
    ...{ name, precision, sensitivity },
    areaUnderCurve: roc?.area ?? null,
  }));
  return {
    json: {
      classification: {
        confusion: confusion.counts,
        accuracy: confusion.accuracy,
        classes,
        testSet: testSetName,
      },
    },
    text: joinBlocks(
      formatParagraph(
        `The best fit predicts the most probable class.${testSetName ? ` These are the rows of the test set, ${testSetName}.` : ''}`,
      ),
      formatExportedTable(createClassConfusionTable(confusion)),
      formatExportedTable(createClassScoreTable(confusion)),
      formatLabelledLines(measures.map(({ label, value }): [string, string] => [label, value])),
    ),
  };
}

export async function assessProportionalOdds(request: ModelRequest): Promise<Assessment> {
  const { tests, verdict } = (await getProportionalOddsCheck(session, request, context))!;
  const rows = tests.map(({ label, statistic, df, pValue }) => [
    createTextCell(label),
    createNumberCell(statistic),
    createNumberCell(df),
    createNumberCell(pValue, formatPValue),
  ]);
  return {
    json: {
      proportionalOdds: tests.map(({ name, statistic, df, pValue }) => ({ name, statistic, df, pValue })),
    },
    text: joinBlocks(
      formatParagraph(verdict),
      rows.length > 0 && formatResultTable({ title: '', header: ['Term', 'χ²', 'df', 'p'], rows, notes: [] }),
    ),
  };
}
