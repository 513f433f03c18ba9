import {
  computeCalibrationGroups,
  type CalibrationGroup,
  type ScoreRanking,
  rankOutcomes,
  type RocCurve,
  computeRocCurve,
} from '../../analysis/diagnostics/classification';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { getLink } from '../../families/registry';
import { type CachedQuery, createBestFitQuery } from './statistics';
import { getTestSet, type TestSetRequest } from './test-set';
import { InputError } from '../../base/notice';

/** The test set is classified where there is one, unless `classifiesTraining` is set. */
export type ClassificationRequest = TestSetRequest & { classifiesTraining?: boolean };

export const getRanking: CachedQuery<
  ClassificationRequest,
  { ranking: ScoreRanking; roc: RocCurve; calibration: CalibrationGroup[]; testSetName?: string }
> = createBestFitQuery(1, async (design, fit, context, { classifiesTraining, ...request }, session) => {
  const testSet = classifiesTraining ? null : await getTestSet(session, request, context);
  const { table, rows } = testSet ?? design;
  const { linearPredictor, response, weights } = await evaluateModel(fit, table, context, {
    rows,
    response: true,
  });
  const link = getLink(fit.recipe.spec);
  const ranking = await rankOutcomes({ link, linearPredictor, response: response!, weights }, context);
  const { positivesBelow, negativesBelow } = ranking;
  if (testSet && !(positivesBelow.at(-1)! > 0 && negativesBelow.at(-1)! > 0))
    throw new InputError(
      'one-test-class',
      `The test set, ${testSet.name}, has rows of only one class, so it cannot show how well the model tells the two apart.`,
    );
  return {
    ranking,
    testSetName: testSet?.name,
    roc: await computeRocCurve(ranking, context),
    calibration: computeCalibrationGroups(ranking),
  };
});
