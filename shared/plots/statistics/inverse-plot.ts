import type { InverseSolution } from '../../analysis/prediction/inverse';
import { formatList, formatNumber } from '../../base/format';
import type { FittedModel } from '../../estimators/best-fit';
import type { Layer } from '../plot';
import { createCurveLayers } from './case-plot';
import type { Figure } from './figure';

/** The fit and its bands, with a line at each response and, on it, the interval of the solution. */
export function createInverseFigure(
  model: FittedModel,
  values: number[],
  index: number,
  solutions: (InverseSolution & { response: number })[],
): Figure {
  const { spec, variables, classes } = model.recipe;
  const { column } = variables[index];
  const solved = solutions.flatMap(({ response, prediction }) =>
    prediction ? { response, ...prediction } : [],
  );
  const { axis, layers } = createCurveLayers(
    model,
    values,
    index,
    solved.map(({ value }) => value),
  );
  const spans = solved.flatMap(({ response, predictionInterval, confidenceInterval }) => {
    const interval = predictionInterval ?? confidenceInterval;
    return interval ? { response, interval } : [];
  });
  const heights = spans.map(({ response }) => response);
  const [x, toX] = [0, 1].map((end) => spans.map(({ interval }) => interval[end]));
  const marks: Layer[] = [
    ...solutions.map(({ response }): Layer => ({ kind: 'rule', colorRole: 'guide', y: response })),
    { kind: 'segments', colorRole: 'run0', x, toX, y: heights, toY: heights },
    ...solved.map(({ value, response }): Layer => ({
      kind: 'marker',
      colorRole: 'run0',
      shape: 'diamond',
      label: 'Solution',
      x: value,
      y: response,
    })),
  ];
  const response = classes ? 'Probability' : spec.response;
  const found = formatList(solved.slice(0, 5).map(({ value }) => formatNumber(value)));
  return {
    plot: {
      title: `${response} against ${column}`,
      summary: found
        ? `The fit meets the given values where ${column} is ${found}.`
        : `The fit along ${column}.`,
      x: axis,
      y: { label: response },
      layers: [...layers, ...marks],
    },
    guide: `Follow a value across to the fit, and down to ${column}. Its interval runs between the edges of the band.`,
  };
}
