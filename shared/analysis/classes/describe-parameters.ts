import { toSinglePredictorInfo } from '../../estimators/fitted-model/evaluate-classes';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import type { Parameter } from '../../model/parameter-layout';
import { createTermDescriber, type TermDescription } from '../inference/describe-term';

type ParameterDescriber = (
  parameter: Parameter,
  estimate: number,
  interval: readonly number[] | null,
) => TermDescription;

/** Describes each parameter as a term of the logistic model that its linear predictor is. */
export function createParameterDescriber(design: Design): ParameterDescriber {
  const { recipe } = design;
  const { classLevels } = recipe;
  const coding = getFamily(recipe.spec).classLoss?.coding;
  const describers = new Map<string, ReturnType<typeof createTermDescriber>>();

  /** Completes "the odds that the response is …". */
  function describeEvent({ predictor, isPenalised, class: className }: Parameter): string {
    if (coding === 'cumulative')
      return isPenalised ? 'above any given class' : `at most ${classLevels![predictor]}`;
    return coding === 'reference' ? `${className} rather than ${classLevels![0]}` : (className ?? '');
  }

  return (parameter, estimate, interval) => {
    const event = describeEvent(parameter);
    if (!describers.has(event)) {
      const binary = { responseKind: 'binary' as const, classes: ['', event] as [string, string] };
      describers.set(
        event,
        createTermDescriber(
          coding ? { ...design, recipe: { ...toSinglePredictorInfo(recipe), ...binary } } : design,
        ),
      );
    }
    const description = describers.get(event)!(parameter.term, estimate, interval);
    return coding === 'reference' && !parameter.isPenalised
      ? {
          ...description,
          sentence: `${description.sentence} The probability is among the rows of those two classes.`,
        }
      : description;
  };
}
