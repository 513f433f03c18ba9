import {
  type CoefficientIntervals,
  computeCoefficientIntervals,
} from '../../analysis/inference/coefficient-intervals';
import type { InferenceSettings } from '../../analysis/statistics-settings';
import type { ModelRequest } from '../requests';
import { type CachedQuery, createBestFitQuery } from './statistics';

export const getIntervals: CachedQuery<ModelRequest & InferenceSettings, CoefficientIntervals> =
  createBestFitQuery(4, (design, fit, context, request) =>
    computeCoefficientIntervals(
      design,
      { ...fit, confidenceLevel: request.confidenceLevel },
      request,
      context,
    ),
  );
