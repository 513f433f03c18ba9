import { formatConfidenceLevel } from '../analysis/inference/format-statistics';
import type { PredictionBands } from '../analysis/prediction/bands';
import type { FittedModel } from '../estimators/best-fit';
import type { Layer } from './plot';

export const formatBandLabel = ({ confidenceLevel, isRobust }: FittedModel): string =>
  `${formatConfidenceLevel(confidenceLevel)} confidence${isRobust ? ' (HC3)' : ''}`;

/** The prediction band, and over it the confidence band. Either is omitted where the model has none. */
export const createBandLayers = (
  bands: PredictionBands,
  labels: Record<'prediction' | 'confidence', string>,
): Layer[] =>
  (['prediction', 'confidence'] as const).flatMap((name) => {
    const band = bands[name];
    const style = { colorRole: 'data', label: labels[name], muted: name === 'prediction' } as const;
    return band ? { ...style, kind: 'band', x: bands.x, low: band.lower, high: band.upper } : [];
  });
