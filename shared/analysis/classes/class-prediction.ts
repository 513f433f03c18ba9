/** The prediction of one case by a model of several classes. */

import { formatNumber } from '../../base/format';
import { evaluateTerms } from '../../design/blocks/row-blocks';
import type { FittedModel } from '../../estimators/best-fit';
import type { ClassPredictions } from '../../estimators/fitted-model/evaluate-classes';
import { getFamily } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout } from '../../model/parameter-layout';
import type { Measure } from '../inference/measures';
import type { PredictionBreakdown } from '../prediction/breakdown';

const MAX_LISTED_CLASSES = 10;

/** The predicted class of row 0, and the probability of each class. Of many classes, only the most probable are listed. */
export function listClassCaseMeasures(
  { spec, classLevels }: ModelInfo,
  predictions: ClassPredictions,
): Omit<Measure, 'number'>[] {
  const classes = Array.from(predictions.getProbabilities(0), (probability, k) => ({
    name: classLevels![k],
    probability,
  }));
  const listed = classes.toSorted((a, b) => b.probability - a.probability).slice(0, MAX_LISTED_CLASSES);
  const note =
    getFamily(spec).classLoss!.coding === 'each'
      ? ' Each class’s own probability is divided by their sum.'
      : '';
  return [
    {
      label: 'Predicted class',
      value: listed[0].name,
      meaning: `The most probable of the ${classes.length} classes.${note}`,
    },
    ...classes
      .filter((entry) => listed.includes(entry))
      .map(({ name, probability }) => ({
        label: `Probability of ${name}`,
        value: formatNumber(probability, 6),
        meaning: '',
      })),
  ];
}

/** A step for each parameter, and a total for each linear predictor of row 0. */
export function computeClassBreakdown(
  { recipe, theta }: FittedModel,
  values: number[],
  { linearPredictors }: ClassPredictions,
): PredictionBreakdown {
  const { spec, classLevels } = recipe;
  const { coding } = getFamily(spec).classLoss!;
  const { terms } = evaluateTerms(recipe, values);
  const describePredictor = (k: number): string =>
    ({
      reference: `Sum for ${classLevels![k + 1]} = log odds against ${classLevels![0]}`,
      each: `Sum for ${classLevels![k]} = log odds against the rest`,
      cumulative: `${classLevels![k]}|${classLevels![k + 1]} less the slopes’ sum = log odds of at most ${classLevels![k]}`,
    })[coding];
  return {
    steps: createParameterLayout(recipe).parameters.map(({ label, term }, j) => ({
      label,
      theta: theta[j],
      value: terms[term],
      contribution: theta[j] * terms[term],
    })),
    totals: linearPredictors.map(([value], k) => ({ label: describePredictor(k), value })),
  };
}
