import type { CostCurve, CurveVariable } from '../../analysis/validation/cost-curve';
import { findBestCurvePoint } from '../../analysis/validation/setting-curve';
import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import type { Axis, Layer } from '../plot';
import type { Figure } from './figure';

type PlottedVariable = CurveVariable | 'lasso';

const labels = {
  rows: {
    title: 'Learning curve',
    axis: 'Training rows',
    guide:
      'The two lines should close in. A gap that stays means more rows would help; lines that meet at a high cost call for a richer model.',
  },
  degree: {
    title: 'Cost by degree',
    axis: 'Degree',
    guide:
      'Training cost should fall with every degree. Held-out cost should fall and then rise, as the model starts to fit the noise.',
  },
  ridge: {
    title: 'Cost by ridge penalty',
    axis: 'λ',
    guide:
      'The costs omit the penalty. Training cost rises with λ. Held-out cost should dip first if the model overfits, then rise as the penalty flattens the fit.',
  },
  lasso: {
    title: 'Cost by lasso penalty',
    axis: 'λ',
    guide:
      'The largest λ within one standard error of the best predicts about as well, usually with fewer terms.',
  },
};

export function formatSetting(varied: PlottedVariable, value: number): string {
  if (varied === 'rows') return formatQuantity(value, 'row');
  return varied === 'degree' ? `degree ${value}` : `λ = ${formatNumber(value)}`;
}

/** A log axis cannot show λ = 0, so it is plotted a decade below the smallest positive λ. */
function createSettingAxis(
  varied: PlottedVariable,
  values: number[],
): { axis: Axis; toAxisValue(value: number): number } {
  const label = labels[varied].axis;
  if (varied === 'lasso') return { axis: { label, scale: 'log' }, toAxisValue: (value) => value };
  if (varied !== 'ridge') {
    const isWide = varied === 'rows' && values.at(-1)! > 20 * values[0];
    return {
      axis: isWide ? { label, scale: 'log' } : { label, integer: true },
      toAxisValue: (value) => value,
    };
  }
  const toAxisValue = (value: number): number => value || values[1] / 10;
  const ticks = [0, 0.01, 1, 100].map((value) => ({ value: toAxisValue(value), label: formatNumber(value) }));
  return { axis: { label, scale: 'log', ticks }, toAxisValue };
}

function createCurveNote(
  { points, sampleSize: thinnedTo }: CostCurve,
  varied: PlottedVariable,
): string | undefined {
  const failed = points.filter(({ heldOut }) => Number.isNaN(heldOut));
  const last = failed.at(-1);
  const cause = last?.isSeparated
    ? 'the training rows are separated'
    : 'the training rows are too few or too alike';
  const notes = [
    thinnedTo !== null && `From one split of ${formatCount(thinnedTo)} rows.`,
    last &&
      `No cost at ${formatSetting(varied, last.value)}${failed.length > 1 ? ` or ${formatQuantity(failed.length - 1, 'other point')}` : ''}: ${cause}.`,
    varied === 'degree' &&
      points.length === 1 &&
      failed.length === 0 &&
      'This model can take no higher degree.',
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

export function createValidationFigure(curve: CostCurve, varied: PlottedVariable): Figure {
  const { points } = curve;
  const values = points.map(({ value }) => value);
  const { axis, toAxisValue } = createSettingAxis(varied, values);
  const x = values.map(toAxisValue);
  const heldOut = points.map((point) => point.heldOut);
  const training = points.map((point) => point.training);
  const costs = [...heldOut, ...training].filter(Number.isFinite);
  const isWide = Math.min(...heldOut.filter(Number.isFinite)) * 20 < Math.max(...costs);
  // An exact fit's cost is rounding error, which would stretch a log axis over thirty decades.
  const floor = isWide ? 1e-6 * Math.min(...heldOut.filter(Number.isFinite)) : -Infinity;

  const layers: Layer[] = [
    {
      kind: 'line',
      colorRole: 'class0',
      label: 'Training',
      x,
      y: training.map((cost) => (cost > floor ? cost : NaN)),
      dots: true,
    },
    { kind: 'line', colorRole: 'data', label: 'Held out', x, y: heldOut, dots: true },
  ];
  const best = findBestCurvePoint(curve);
  if (best && varied !== 'rows') {
    layers.push({
      kind: 'marker',
      colorRole: 'best',
      label: 'Best',
      x: toAxisValue(best.value),
      y: best.heldOut,
    });
  }
  return {
    plot: {
      title: labels[varied].title,
      summary: best
        ? `Held-out cost is at or near its least at ${formatSetting(varied, best.value)}: ${formatNumber(best.heldOut)}, against ${formatNumber(best.training)} in training.`
        : (curve.emptyReason ?? 'No point could be computed.'),
      note: curve.emptyReason ?? createCurveNote(curve, varied),
      x: axis,
      y: { label: 'Cost J', scale: isWide && floor > 0 ? 'log' : 'linear' },
      layers: best ? layers : [],
    },
    guide: best ? labels[varied].guide : '',
  };
}
