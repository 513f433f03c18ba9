import type { ProportionalOddsCheck } from '../../../analysis/classes/proportional-odds';
import { type ConfusionMatrix, computeConfusionMatrix } from '../../../analysis/diagnostics/classification';
import { listConfusionMeasures } from '../../../analysis/diagnostics/confusion-measures';
import {
  type InflationFactor,
  computeInflationFactors,
} from '../../../analysis/diagnostics/inflation-factor';
import { type InfluentialRow, listInfluentialRows } from '../../../analysis/diagnostics/row-diagnostics';
import { type RowDetail, listRowDetails } from '../../../analysis/diagnostics/row-details';
import type { Measure } from '../../../analysis/inference/measures';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import {
  createClassDiagnosticFigures,
  createProportionalOddsFigure,
} from '../../../plots/classes/class-figures';
import { createCalibrationFigure, createRocFigure } from '../../../plots/statistics/classification-plots';
import { createDiagnosticFigures } from '../../../plots/statistics/diagnostic-figures';
import type { Figure } from '../../../plots/statistics/figure';
import type { DataRequest, ModelRequest } from '../../requests';
import { getDesign } from '../../results/fit';
import { createBestFitQuery, type CachedQuery, getRowDiagnostics } from '../../results/statistics';
import { getTable } from '../../results/table';
import type { Session } from '../../session';
import { type ClassificationRequest, getRanking } from '../../results/ranking';
import {
  computeHosmerLemeshowTest,
  type HosmerLemeshowTest,
} from '../../../analysis/diagnostics/hosmer-lemeshow';
import { getProportionalOddsCheck } from './classes';

interface Diagnostics {
  figures: Figure[];
  caveat: string | null;
  notableRows: InfluentialRow[];
  inflation: InflationFactor[];
  proportionalOdds?: ProportionalOddsCheck | null;
}

export const getDiagnostics: CachedQuery<ModelRequest, Diagnostics> = createBestFitQuery(
  4,
  async (design, fit, context, { data, model }, session) => {
    const rows = await getRowDiagnostics(session, { data, model }, context);
    if (fit.recipe.classLevels) {
      const { figures, caveat } = await createClassDiagnosticFigures(design, fit, rows, context);
      const proportionalOdds = await getProportionalOddsCheck(session, { data, model }, context);
      if (proportionalOdds?.tests.length)
        figures.unshift(createProportionalOddsFigure(design, proportionalOdds));
      return { figures, caveat, notableRows: listInfluentialRows(rows), inflation: [], proportionalOdds };
    }
    return {
      ...(await createDiagnosticFigures(rows, fit, context)),
      notableRows: listInfluentialRows(rows),
      inflation:
        rows.influence && !design.equation
          ? await computeInflationFactors(design, fit, rows.influence.workingWeights, context)
          : [],
    };
  },
);

/** Null where the table has no such row. */
export async function getRowDetails(
  session: Session,
  { data, model, row }: ModelRequest & { row: number },
  context: TaskContext,
): Promise<{ row: number; excluded: boolean; facts: RowDetail[] } | null> {
  const design = await getDesign(session, { data, model }, context);
  if (row >= design.table.rowCount) return null;
  const facts = listRowDetails(design, await getRowDiagnostics(session, { data, model }, context), row);
  return { row, excluded: design.table.excludedRows.includes(row), facts };
}

/** It needs no fit, so rows can be restored when excluding them has left none. */
export async function getExcludedRows(
  session: Session,
  { data }: DataRequest,
  context: TaskContext,
): Promise<number[]> {
  return (await getTable(session, data, context)).excludedRows;
}

interface Classification {
  classes: [string, string];
  confusion: ConfusionMatrix;
  measures: Omit<Measure, 'number'>[];
  /** Present where the rows are those of the test set. */
  testSetName?: string;
  hosmerLemeshow: HosmerLemeshowTest | null;
  areaUnderCurve: number;
  roc: Figure;
  calibration: Figure;
}

export async function getClassification(
  session: Session,
  {
    data,
    model,
    testSources,
    classifiesTraining,
    threshold = 0.5,
  }: ClassificationRequest & { threshold?: number },
  context: TaskContext,
): Promise<Classification> {
  const { classes } = (await getDesign(session, { data, model }, context)).recipe;
  if (!classes)
    throw new InputError('needs-logistic', 'Only a logistic model classifies rows by a threshold.');
  const { ranking, roc, calibration, testSetName } = await getRanking(
    session,
    { data, model, testSources, classifiesTraining },
    context,
  );
  const hosmerLemeshow = computeHosmerLemeshowTest(ranking, testSetName !== undefined);
  const confusion = computeConfusionMatrix(ranking, threshold);
  return {
    classes,
    confusion,
    testSetName,
    hosmerLemeshow,
    measures: listConfusionMeasures(confusion, classes),
    areaUnderCurve: roc.area,
    roc: createRocFigure(roc, confusion, threshold),
    calibration: createCalibrationFigure(calibration),
  };
}
