import type { CoefficientPaths } from '../../analysis/inference/coefficient-paths';
import type { CostCurve } from '../../analysis/validation/cost-curve';
import { selectLassoPoints } from '../../analysis/validation/lasso-curve';
import { formatCount, formatNumber, formatQuantity } from '../../base/format';
import { getRunColorRole } from '../palette';
import type { Axis, Layer } from '../plot';
import type { Figure } from './figure';
import { createValidationFigure } from './validation-plots';

const MAX_LABELLED_PATHS = 8;
const MAX_PATHS = 60;

const createCurrentRule = (lambda: number): Layer => ({
  kind: 'rule',
  colorRole: 'guide',
  x: lambda,
  text: `λ = ${formatNumber(lambda)}`,
});

/** @param lambda the model's own λ. */
export function createPathFigure(
  { variable, values, isScaled, paths, isTooLarge }: CoefficientPaths,
  lambda: number,
): Figure {
  const isLasso = variable === 'lasso';
  const findEntry = ({ theta }: (typeof paths)[number]): number =>
    (theta.findIndex(Boolean) + 1 || Infinity) - 1;
  const measureSize = ({ theta }: (typeof paths)[number]): number =>
    theta.reduce((sum, value) => sum + Math.abs(value), 0);
  const sorted = paths.toSorted((a, b) => findEntry(a) - findEntry(b) || measureSize(b) - measureSize(a));
  const layers = sorted.slice(0, MAX_PATHS).map(({ label, theta }, index): Layer => ({
    ...{ kind: 'line', label, x: values, y: theta },
    ...(index < MAX_LABELLED_PATHS
      ? { colorRole: getRunColorRole(index) }
      : { colorRole: 'guide', dashed: false, muted: true, hiddenInLegend: true }),
  }));
  const leading = isLasso ? 'last to reach 0' : 'largest';
  const notes = [
    paths.length > MAX_LABELLED_PATHS && `The ${MAX_LABELLED_PATHS} ${leading} are named.`,
    paths.length > MAX_PATHS && `${MAX_PATHS} of ${formatCount(paths.length)} are drawn.`,
  ];
  return {
    plot: {
      title: 'Coefficient paths',
      summary:
        values.length === 0
          ? isTooLarge
            ? 'This model is too large to refit at many values of λ.'
            : 'No coefficient depends on λ.'
          : `${formatQuantity(paths.length, 'coefficient')} for λ from ${formatNumber(values.at(-1))} to ${formatNumber(values[0])}. The ${leading} is that of ${sorted[0].label}.`,
      note: notes.filter(Boolean).join(' ') || undefined,
      x: { label: isLasso ? 'Lasso λ' : 'Ridge λ', scale: 'log' },
      y: { label: isScaled ? 'θ, scaled' : 'θ' },
      layers: values.length === 0 ? [] : [...layers, createCurrentRule(lambda)],
    },
    guide: isLasso
      ? 'As λ grows, the coefficients reach exactly 0 and their terms leave the model. A term can also return when another leaves.'
      : 'As λ grows, ridge draws all the coefficients towards 0, but leaves every term in the model.',
  };
}

/** The validation curve, with a band of one standard error and both choices of λ. */
export function createLassoCurveFigure(curve: CostCurve): Figure {
  const figure = createValidationFigure(curve, 'lasso');
  const { minimum, oneError } = selectLassoPoints(curve);
  if (!minimum) return figure;
  const { points } = curve;
  const [low, high] = [-1, 1].map((sign) =>
    points.map(({ heldOut, standardError = NaN }) => heldOut + sign * standardError),
  );
  const x = points.map(({ value }) => value);
  const lines = figure.plot.layers.flatMap((layer) =>
    layer.kind === 'line' ? { ...layer, dots: false } : [],
  );
  const layers: (Layer | undefined)[] = [
    oneError && {
      kind: 'band',
      colorRole: 'data',
      label: '± 1 standard error',
      hiddenInLegend: true,
      x,
      low,
      high,
    },
    ...lines,
    oneError && {
      kind: 'marker',
      colorRole: 'best',
      shape: 'ring',
      label: 'Within one SE',
      x: oneError.value,
      y: oneError.heldOut,
    },
    { kind: 'marker', colorRole: 'best', label: 'Best', x: minimum.value, y: minimum.heldOut },
  ];
  // The null model's cost would flatten the part of the curve that decides λ.
  const costs = points.flatMap(({ training, heldOut }) => [training, heldOut]).filter(Number.isFinite);
  const bottom = Math.min(...costs, minimum.heldOut - (minimum.standardError ?? 0));
  const top = minimum.heldOut + 2 * (minimum.heldOut - bottom) + 3 * (minimum.standardError ?? 0);
  const y: Axis =
    top > bottom && top < Math.max(...costs)
      ? { label: 'Cost J', range: [bottom - (top - bottom) / 20, top] }
      : { ...figure.plot.y, label: 'Cost J' };
  const summary = `Held-out cost is least at λ = ${formatNumber(minimum.value)}: ${formatNumber(minimum.heldOut)}, against ${formatNumber(minimum.training)} in training.`;
  return {
    ...figure,
    plot: { ...figure.plot, summary, y, layers: layers.filter((layer) => layer !== undefined) },
  };
}
