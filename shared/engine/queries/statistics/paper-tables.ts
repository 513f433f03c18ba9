import { computeCoefficientIntervals } from '../../../analysis/inference/coefficient-intervals';
import { computeInference } from '../../../analysis/inference/inference';
import { computeCrudeEstimates, type CrudeEstimates } from '../../../analysis/paper/crude-estimates';
import {
  computeDescriptiveStatistics,
  type DescriptiveStatistics,
} from '../../../analysis/paper/descriptive-statistics';
import type { InferenceSettings } from '../../../analysis/statistics-settings';
import type { ModelRequest } from '../../requests';
import { type CachedQuery, createBestFitQuery } from '../../results/statistics';
import { getInference } from './inference';

export const getDescriptiveStatistics: CachedQuery<
  ModelRequest & { usesMedians?: boolean },
  DescriptiveStatistics
> = createBestFitQuery(2, (design, _fit, context, { usesMedians = false }) =>
  computeDescriptiveStatistics(design, usesMedians, context),
);

/** The crude models get the kind of errors and intervals that the coefficient table has. */
export const getCrudeEstimates: CachedQuery<ModelRequest & InferenceSettings, CrudeEstimates> =
  createBestFitQuery(2, async (design, _fit, context, request, session) => {
    const adjusted = await getInference(session, request, context);
    const { intervalMethod, isRobust, confidenceLevel } = adjusted;
    return computeCrudeEstimates(
      design,
      adjusted,
      async (subset, subsetFit, fitContext) => {
        const fit = { ...subsetFit, confidenceLevel };
        const intervals =
          intervalMethod !== 'wald' && fit.standardErrors
            ? await computeCoefficientIntervals(subset, fit, request, fitContext)
            : undefined;
        return computeInference(subset, fit, isRobust, fitContext, intervals);
      },
      context,
    );
  });
