import { createLinearSpace } from '../../analysis/landscape/grid';
import { checkEstimableAlong, listConstraints } from '../../analysis/prediction/estimability';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateClassColumns } from '../../estimators/fitted-model/evaluate-classes';
import type { Layer } from '../plot';
import type { Figure } from '../statistics/figure';
import { listClassStyles, PROBABILITY_AXIS } from './class-styles';

const POINT_COUNT = 120;

/** `createCaseFigure` for several classes: the probability of each as one variable varies. */
export function createClassCaseFigure(model: FittedModel, values: number[], variableIndex: number): Figure {
  const { variables, classLevels } = model.recipe;
  const { column, kind, levels, range } = variables[variableIndex];
  const value = values[variableIndex];
  const x = levels
    ? Float64Array.from(levels.keys())
    : createLinearSpace([Math.min(range!.minimum, value), Math.max(range!.maximum, value)], POINT_COUNT);
  const columns = values.map((fixed, index) => (index === variableIndex ? x : x.map(() => fixed)));
  const isEstimable = checkEstimableAlong(listConstraints(model), values, variableIndex, [...x]);
  const styles = listClassStyles(classLevels!);
  const curves = evaluateClassColumns(model, columns)
    .listProbabilityColumns()
    .map((probabilities, k): Layer => ({
      ...styles[k],
      kind: levels ? 'points' : 'line',
      x,
      y: probabilities.map((probability, index) => (isEstimable[index] ? probability : NaN)),
    }));
  const guide = `The probability of each class as ${column} varies${variables.length > 1 ? ', with the other predictors as typed' : ''}.`;
  return {
    plot: {
      title: `Probabilities against ${column}`,
      summary: `${classLevels!.length} probabilities that sum to 1. The dashed line is this case.`,
      x: levels
        ? { label: column, categories: levels }
        : { label: column, scale: kind === 'date' ? 'date' : 'linear' },
      y: PROBABILITY_AXIS,
      layers: [{ kind: 'rule', colorRole: 'guide', x: value, text: 'this case' }, ...curves],
    },
    guide,
  };
}
