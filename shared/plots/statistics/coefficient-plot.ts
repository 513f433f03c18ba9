import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import type { Inference } from '../../analysis/inference/inference';
import { formatNumber } from '../../base/format';
import type { Layer } from '../plot';
import type { Figure } from './figure';

const MAX_PLOTTED_TERMS = 12;

/** Each estimate with its interval, on a scale that lets them be compared. Null where there is none to draw. */
export function createCoefficientFigure(
  { terms, ratioName, confidenceLevel }: Inference,
  response: string,
): Figure | null {
  const effects = terms.flatMap(({ label, estimate, confidenceInterval, typicalChange }) => {
    if (estimate === null || typicalChange === null) return [];
    const [center, ...bounds] = [estimate, ...(confidenceInterval ?? [])].map(
      (theta) => theta * typicalChange,
    );
    return { label, center, bounds };
  });
  if (effects.length === 0) return null;
  const largest = effects
    .toSorted((a, b) => Math.abs(b.center) - Math.abs(a.center))
    .slice(0, MAX_PLOTTED_TERMS);
  const visible = effects.filter((effect) => largest.includes(effect));
  const toAxisValue = (effect: number): number => (ratioName ? Math.exp(effect) : effect);
  const y = [...visible.keys()];
  const hasIntervals = visible[0].bounds.length > 0;

  const layers: Layer[] = [{ kind: 'rule', colorRole: 'guide', x: toAxisValue(0) }];
  if (hasIntervals) {
    const [x, toX] = [0, 1].map((end) => visible.map(({ bounds }) => toAxisValue(bounds[end])));
    layers.push({
      kind: 'segments',
      colorRole: 'data',
      label: `${formatConfidenceLevel(confidenceLevel)} interval`,
      x,
      y,
      toX,
      toY: y,
    });
  }
  layers.push({
    kind: 'points',
    colorRole: 'best',
    shape: 'circle',
    label: 'Estimate',
    x: visible.map(({ center }) => toAxisValue(center)),
    y,
  });
  return {
    plot: {
      title: 'The effects on one scale',
      summary: `The largest is that of ${largest[0].label}: ${formatNumber(toAxisValue(largest[0].center))}.`,
      note:
        visible.length < effects.length ? `The ${visible.length} largest of ${effects.length}.` : undefined,
      x: ratioName ? { label: ratioName, scale: 'log' } : { label: `Change in ${response}` },
      y: { label: 'Term', categories: visible.map(({ label }) => label) },
      layers,
    },
    guide: `For a rise of one standard deviation in each term, or a move to each level. The dashed line is no effect${hasIntervals ? ', and an interval that crosses it leaves the direction uncertain' : ''}.`,
  };
}
