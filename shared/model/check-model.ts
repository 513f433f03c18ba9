/** The compatibility of options with each family, link and penalty. */

import { formatList } from '../base/format';
import { InputError } from '../base/notice';
import { defaultFamilyName, getFamily, getLink, isLeastSquares, listLinkNames } from '../families/registry';
import { isApplicable, listActivePenalties } from '../penalties/registry';
import type { ModelChange, ModelSpec } from './model-spec';

/** The change that removes whatever the model's family and link do not allow. */
export function findInapplicableOptions(spec: ModelSpec): Partial<ModelSpec> {
  const removals = listActivePenalties(spec).map(
    (penalty) => (spec.equation || !isApplicable(penalty, spec)) && penalty.removal,
  );
  return {
    ...(spec.link !== getLink(spec).name && { link: undefined }),
    ...(!getFamily(spec).hasClasses && { trials: undefined, swapClasses: undefined }),
    ...(!isLeastSquares(spec) && { responseTransform: undefined }),
    ...(spec.weightsAreSigma && !isLeastSquares(spec) && { weights: undefined, weightsAreSigma: undefined }),
    ...(spec.estimatesDispersion &&
      !getFamily(spec).mayBeOverdispersed && { estimatesDispersion: undefined }),
    ...Object.assign({}, ...removals),
  };
}

function checkLeastSquaresOptions(spec: ModelSpec): void {
  if ((spec.equation ?? spec.weightsAreSigma) && !isLeastSquares(spec)) {
    const subject = spec.equation ? 'An equation is' : 'Error bars are';
    throw new InputError<ModelChange>(
      'needs-least-squares',
      `${subject} fitted by least squares, and this model is ${spec.link ?? spec.family}.`,
      [{ label: 'Use least squares', change: { model: { family: defaultFamilyName, link: undefined } } }],
    );
  }
  const [penalty] = listActivePenalties(spec);
  if (spec.equation && penalty) {
    throw new InputError<ModelChange>(
      'equation-with-penalty',
      `An equation takes no penalty, such as ${penalty.label}. Give its parameters bounds instead.`,
      [{ label: `Fit without ${penalty.label}`, change: { model: penalty.removal } }],
    );
  }
}

/** Throws where the options contradict each other, whatever the data. */
export function checkModel(spec: ModelSpec): void {
  checkLeastSquaresOptions(spec);
  const { hasClasses } = getFamily(spec);
  if (spec.link !== undefined && spec.link !== getLink(spec).name) {
    const message = `The ${spec.link} link does not apply to a ${spec.family} model, which takes ${formatList(listLinkNames(spec)).replace(' and ', ' or ')}.`;
    throw new InputError<ModelChange>('bad-link', message, [
      { label: `Use the ${getLink(spec).name} link`, change: { model: { link: undefined } } },
    ]);
  }
  if (spec.estimatesDispersion && !getFamily(spec).mayBeOverdispersed) {
    throw new InputError<ModelChange>(
      'needs-fixed-dispersion',
      `Only a Poisson or logistic model has a fixed dispersion to estimate instead, and this one is ${spec.family}.`,
      [{ label: 'Fit it as it is', change: { model: { estimatesDispersion: undefined } } }],
    );
  }
  const penalties = listActivePenalties(spec);
  const inapplicable = penalties.find((penalty) => !isApplicable(penalty, spec));
  if (inapplicable || (spec.trials !== undefined && !hasClasses)) {
    const subject = inapplicable ? `${inapplicable.label} belongs` : 'Successes out of trials belong';
    const message = `${subject} to logistic models, and this one is ${spec.link ?? spec.family}.`;
    throw new InputError<ModelChange>('needs-logistic', message, [
      { label: 'Fit a logistic model', change: { model: { family: 'logistic', link: undefined } } },
      {
        label: `Fit without ${inapplicable?.label ?? 'trials'}`,
        change: { model: findInapplicableOptions(spec) },
      },
    ]);
  }
  if (spec.responseTransform && !isLeastSquares(spec)) {
    throw new InputError(
      'transformed-classes',
      `The response of a ${spec.family} model cannot be transformed.`,
      [{ label: `Use ${spec.response} as it is`, change: { model: { responseTransform: undefined } } }],
    );
  }
  if (penalties.length > 1) {
    throw new InputError<ModelChange>(
      'two-penalties',
      `${formatList(penalties.map(({ label }) => label))} are two different penalties. Choose one.`,
      penalties.map(({ label }, index) => ({
        label: `Keep ${label}`,
        change: { model: penalties[1 - index].removal },
      })),
    );
  }
}
