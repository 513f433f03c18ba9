import {
  computeClassConfusion,
  listClassConfusionMeasures,
  type ClassConfusion,
} from '../../../analysis/classes/class-confusion';
import type { ProportionalOddsCheck } from '../../../analysis/classes/proportional-odds';
import type { Measure } from '../../../analysis/inference/measures';
import { createClassCalibrationFigure, createClassRocFigure } from '../../../plots/classes/class-figures';
import { createImageFigures } from '../../../plots/classes/images';
import type { Figure } from '../../../plots/statistics/figure';
import type { ModelRequest } from '../../requests';
import { createBestFitQuery, type CachedQuery } from '../../results/statistics';
import type { ClassificationRequest } from '../../results/ranking';
import { getTestSet } from '../../results/test-set';

interface ClassAssessment {
  confusion: ClassConfusion;
  measures: Omit<Measure, 'number'>[];
  figures: Figure[];
  testSetName?: string;
}

/** `getClassification` for a model of several classes. */
export const getClassAssessment: CachedQuery<ClassificationRequest, ClassAssessment> = createBestFitQuery(
  2,
  async (design, fit, context, { classifiesTraining, ...request }, session) => {
    const testSet = classifiesTraining ? null : await getTestSet(session, request, context);
    const { table, rows } = testSet ?? design;
    const confusion = await computeClassConfusion(fit, table, rows, context);
    return {
      confusion,
      testSetName: testSet?.name,
      measures: listClassConfusionMeasures(confusion),
      figures: [createClassRocFigure(confusion), createClassCalibrationFigure(confusion)],
    };
  },
);

/** Null unless the model is ordinal. */
export const getProportionalOddsCheck: CachedQuery<ModelRequest, ProportionalOddsCheck | null> =
  createBestFitQuery(2, async (design, _fit, context) =>
    design.recipe.responseKind === 'ordinal'
      ? (await import('../../../analysis/classes/proportional-odds')).checkProportionalOdds(design, context)
      : null,
  );

export const getImageFigures: CachedQuery<ModelRequest & { transposed?: boolean }, Figure[]> =
  createBestFitQuery(2, (design, fit, context, { transposed = false }) =>
    createImageFigures(design, fit, transposed, context),
  );
