import { formatQuantity, formatNumber, formatList } from '../base/format';
import type { BestFit } from '../estimators/best-fit';
import { listParameters } from '../model/parameter-layout';
import { isUnfinished, type Trace } from '../solvers/run';
import { listParameterNames } from './landscape/parameters';
import { getRunLetter, getRunColorRole, type ColorRole } from './palette';
import type { Axis, Layer, LineLayer, Plot } from './plot';
import type { PlotSettings } from './plot-settings';
import { downsampleIndices, type SlottedRun } from './runs';

export type CostAxis = NonNullable<PlotSettings['costAxis']>;

export type AxisSettings = Pick<PlotSettings, 'costAxis' | 'gradientAxis' | 'iterationAxis'>;

const MARGIN = 0.015;
const CURVE_POINTS = 600;
const COMPONENT_COLOR_ROLES: ColorRole[] = ['data', 'class0', 'best', 'warning', 'guide'];

function createTraceLine(
  trace: Trace,
  getValue: (index: number) => number,
  limit: number,
): Pick<LineLayer, 'kind' | 'x' | 'y'> {
  const indices = downsampleIndices(trace.iterations.length, getValue, limit);
  return {
    kind: 'line',
    x: Float64Array.from(indices, (i) => trace.iterations[i]),
    y: Float64Array.from(indices, getValue),
  };
}

function createIterationAxis(runs: SlottedRun[], { iterationAxis }: AxisSettings): Axis {
  const last = Math.max(
    1,
    ...runs.map(({ run }) => (isUnfinished(run) ? run.settings.iterations! : run.iterations)),
  );
  const common = { label: 'Iteration', integer: true };
  return iterationAxis === 'log'
    ? { ...common, scale: 'log1p', range: [(1 + last) ** -MARGIN - 1, (1 + last) ** (1 + MARGIN) - 1] }
    : { ...common, range: [-MARGIN * last, (1 + MARGIN) * last] };
}

/** The value plotted for `cost` on `axis`. J − J* is clamped to ε·J*, below which it is rounding error. */
export const toCostAxisValue = (cost: number, axis: CostAxis, best: number): number =>
  axis === 'excess' ? Math.max(cost - best, best * Number.EPSILON) : cost;

function describeCosts({ slot, run }: SlottedRun): string {
  const { costs } = run.trace;
  const verb = run.cost > costs[0] ? 'rises' : 'falls';
  const change = `${verb} from ${formatNumber(costs[0])} to ${formatNumber(run.cost)}`;
  return `The cost of run ${getRunLetter(slot)} ${change} in ${formatQuantity(run.iterations, 'step')}.`;
}

/** The user's setting; by default log J for a diverged run, J − J* for several runs, and otherwise J. */
export const resolveCostAxis = (runs: SlottedRun[], { costAxis }: AxisSettings): CostAxis =>
  costAxis ?? (runs[0].run.status === 'diverged' ? 'log' : runs.length > 1 ? 'excess' : 'linear');

/** J*, or 0 under separation, where the infimum is not attained. */
export const getLowestCost = ({ status, cost }: BestFit): number => (status === 'separated' ? 0 : cost);

export function createCostPlot(runs: SlottedRun[], fit: BestFit, settings: AxisSettings): Plot {
  const axis = resolveCostAxis(runs, settings);
  const hasMinimum = fit.status !== 'separated';
  const best = getLowestCost(fit);
  const lowest = fit.recipe.spec.equation ? 'found' : 'possible';
  const isConstant = runs.every(({ run }) =>
    run.trace.costs.every((cost) => Math.abs(cost - best) < 1e-6 * best),
  );
  const others = runs.filter((run) => run.lowestCost !== best).map(({ slot }) => getRunLetter(slot));
  const excludesDiverged = runs[0].run.status !== 'diverged';
  const layers: Layer[] = runs.toReversed().map((slotted) => {
    const { trace, status } = slotted.run;
    return {
      ...createTraceLine(
        trace,
        (index) => toCostAxisValue(trace.costs[index], axis, slotted.lowestCost),
        CURVE_POINTS,
      ),
      colorRole: getRunColorRole(slotted.slot),
      label: slotted.name,
      dots: trace.iterations.length <= 60,
      excludedFromRange: excludesDiverged && status === 'diverged',
    };
  });
  if (axis !== 'excess' && hasMinimum) {
    layers.unshift({
      kind: 'rule',
      colorRole: 'guide',
      y: best,
      label: `Lowest ${lowest}, J* = ${formatNumber(best)}`,
    });
  }
  return {
    title: 'Cost by iteration',
    note: others.length
      ? `${fit.recipe.spec.lasso ? 'The lasso' : 'Ridge'} gives ${others.length > 1 ? 'runs' : 'run'} ${formatList(others)} another cost and another optimum.`
      : undefined,
    summary: [...runs.map(describeCosts), hasMinimum ? `The lowest ${lowest} is ${formatNumber(best)}.` : '']
      .join(' ')
      .trim(),
    x: createIterationAxis(runs, settings),
    y: {
      label: axis === 'excess' ? 'J − J*' : 'Cost J',
      scale: axis === 'linear' ? 'linear' : 'log',
      range: isConstant && axis !== 'excess' ? [best / 2, best * 1.5] : undefined,
    },
    layers,
  };
}

/** Each component of the first run's gradient. Where there are many, those of largest initial magnitude are labelled. */
export function createGradientPlot(runs: SlottedRun[], fit: BestFit, settings: AxisSettings): Plot {
  const { trace } = runs[0].run;
  const isLog = settings.gradientAxis === 'log';
  const transform = isLog ? Math.abs : (value: number): number => value;
  const { size, gradients } = trace;
  const names = listParameterNames(listParameters(fit.recipe));
  const components = Array.from({ length: size }, (_, j) => j);
  const labelled = components
    .toSorted((a, b) => Math.abs(gradients[b]) - Math.abs(gradients[a]))
    .slice(0, COMPONENT_COLOR_ROLES.length)
    .sort((a, b) => a - b);
  const createComponentLine = (j: number, limit: number): ReturnType<typeof createTraceLine> =>
    createTraceLine(trace, (index) => transform(gradients[index * size + j]), limit);
  const others = components.filter((j) => !labelled.includes(j));
  // One layer with NaN separators, since each layer costs a dataset and there may be thousands of components.
  const joinOthers = (): Layer => {
    const lines = others.map((j) => createComponentLine(j, Math.max(12, (4 * CURVE_POINTS) / others.length)));
    const [x, y] = (['x', 'y'] as const).map((side) =>
      lines.flatMap((line) => [...Array.from(line[side]), NaN]),
    );
    return {
      kind: 'line',
      x,
      y,
      colorRole: 'landscape',
      muted: true,
      label: formatQuantity(others.length, 'other'),
    };
  };
  const formatMaxMagnitude = (index: number): string =>
    formatNumber(Math.max(...gradients.subarray(index * size, (index + 1) * size).map(Math.abs)));
  const lassoNote = fit.recipe.spec.lasso
    ? 'Without the lasso’s part. At the optimum it is ±λ/m where the lasso leaves θⱼ other than 0.'
    : undefined;
  const ending = fit.status === 'separated' || lassoNote ? '' : ' At the optimum every component is 0.';
  return {
    title: 'Gradient by iteration',
    note: lassoNote,
    summary: `The largest component of run A’s gradient goes from ${formatMaxMagnitude(0)} to ${formatMaxMagnitude(trace.costs.length - 1)} in size.${ending}`,
    x: createIterationAxis(runs, settings),
    y: {
      label: `${isLog ? '|∂J/∂θ|' : '∂J/∂θ'}${runs[0].run.settings.scale ? ', scaled' : ''}`,
      scale: isLog ? 'log' : 'linear',
    },
    layers: [
      { kind: 'rule', colorRole: 'guide', y: 0, muted: true },
      ...(others.length > 0 ? [joinOthers()] : []),
      ...labelled.map((j, rank): Layer => {
        const label = names[j];
        return {
          ...createComponentLine(j, CURVE_POINTS),
          colorRole: COMPONENT_COLOR_ROLES[rank],
          label,
          dots: trace.costs.length <= 60,
        };
      }),
    ],
  };
}
