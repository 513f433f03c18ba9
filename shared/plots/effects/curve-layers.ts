import type { EffectCurve } from '../../analysis/effects/effect-curves';
import type { Layer } from '../plot';

export interface StyledCurve extends EffectCurve {
  style: Pick<Layer, 'colorRole' | 'label' | 'hiddenInLegend'>;
}

/** The width, in levels, over which the points of several curves are spread. */
const DODGE_WIDTH = 0.4;

/** Lines over their confidence bands or, along a category, points with error bars. Only a single curve's band is in the legend. */
export function createCurveLayers(
  curves: StyledCurve[],
  xs: number[],
  isDiscrete: boolean,
  bandLabel: string,
): Layer[] {
  const layers = curves.map(({ value: y, confidence, style }, index): Layer[][] => {
    const dodge = isDiscrete ? DODGE_WIDTH * ((index + 0.5) / curves.length - 0.5) : 0;
    const x = xs.map((value) => value + dodge);
    const curve: Layer = isDiscrete
      ? { ...style, kind: 'points', x, y }
      : { ...style, kind: 'line', dashed: false, x, y };
    if (!confidence) return [[], [curve]];
    const isSingle = curves.length === 1;
    const bandStyle = {
      ...style,
      label: isSingle ? bandLabel : `${style.label}, ${bandLabel}`,
      hiddenInLegend: !isSingle,
    };
    const { lower, upper } = confidence;
    const band: Layer = isDiscrete
      ? { ...bandStyle, kind: 'segments', x, toX: x, y: lower, toY: upper }
      : { ...bandStyle, kind: 'band', x, low: lower, high: upper };
    return [[band], [curve]];
  });
  return [0, 1].flatMap((depth) => layers.flatMap((pair) => pair[depth]));
}
