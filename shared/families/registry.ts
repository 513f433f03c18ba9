import { binomial } from './binomial';
import type { Family, Loss } from './family';
import { gaussian } from './gaussian';
import type { Link } from './links/link';
import { multinomial } from './multiclass/multinomial';
import { oneVsAll } from './multiclass/one-vs-all';
import { ordinal } from './multiclass/ordinal';
import { poisson } from './poisson';
import { gaussianWithKnownErrors } from './known-errors';
import { capitaliseText } from '../base/format';
import { gamma } from './gamma';
import { createHuber } from './huber';
import { inverseGaussian } from './inverse-gaussian';
import { createNegativeBinomial } from './negative-binomial';
import { createGlmCalls } from './library-calls';

/** Every family, under the name that `--model` and stored files use. */
const families = {
  linear: gaussian,
  logistic: binomial,
  poisson,
  'negative-binomial': createNegativeBinomial(),
  gamma,
  'inverse-gaussian': inverseGaussian,
  huber: createHuber(),
  multinomial,
  ordinal,
  'one-vs-all': oneVsAll,
} satisfies Record<string, Family>;

export type FamilyName = keyof typeof families;

/** Part of a `ModelSpec`. Without `link`, the family's default applies. */
export interface FamilySpec {
  family: FamilyName;
  link?: string;
  weightsAreSigma?: boolean;
  estimatesDispersion?: boolean;
  /** The fitted value of the family's own parameter. */
  shape?: number;
}

export const familyNames = Object.keys(families) as FamilyName[];

/** Least squares, which equations and error bars use. */
export const defaultFamilyName: FamilyName = 'linear';

const createQuasiFamily = (family: Family): Family => ({
  ...family,
  dispersion: 'estimated',
  computeLogLikelihood: () => NaN,
  labels: { ...family.labels, title: `Quasi-${family.hasClasses ? 'binomial' : family.labels.title}` },
  listLibraryCalls(options) {
    const { r, python } = createGlmCalls(
      family.hasClasses ? 'quasibinomial' : 'quasipoisson',
      family.hasClasses ? 'Binomial' : 'Poisson',
      options,
    );
    return { r, python: python && { ...python, fitArgs: 'scale="X2"' } };
  },
});

/** The variant that was last made, since a pass asks for it in every block. */
let lastVariant = { key: '', family: gaussian };

export function getFamily({ family: name, weightsAreSigma, estimatesDispersion, shape }: FamilySpec): Family {
  const family: Family = families[name];
  if (weightsAreSigma && family === gaussian) return gaussianWithKnownErrors;
  const isQuasi = estimatesDispersion && family.mayBeOverdispersed;
  if (!isQuasi && (shape === undefined || !family.shape)) return family;
  const key = `${name} ${shape}`;
  if (lastVariant.key !== key)
    lastVariant = { key, family: isQuasi ? createQuasiFamily(family) : family.shape!.createFamily(shape!) };
  return lastVariant.family;
}

export const listLinkNames = (spec: FamilySpec): string[] =>
  getFamily(spec).losses.map(({ link }) => link.name);

export const linkNames = [...new Set(familyNames.flatMap((family) => listLinkNames({ family })))];

/** A link that the family lacks gives its default. `checkModel` rejects such a model before any fit. */
export function getLoss(spec: FamilySpec): Loss {
  const { losses } = getFamily(spec);
  return losses.find(({ link }) => link.name === spec.link) ?? losses[0];
}

export const getLink = (spec: FamilySpec): Link => getLoss(spec).link;

export const isLeastSquares = (spec: FamilySpec): boolean => getLoss(spec).isQuadratic === true;

/** As in "Logistic regression". A link other than the default names the model: "Probit". */
export function getModelTitle(spec: FamilySpec): string {
  const { name } = getLink(spec);
  const { labels, hasClasses } = getFamily(spec);
  if (name === listLinkNames(spec)[0]) return labels.title;
  return hasClasses
    ? capitaliseText(name)
    : `${getFamily(spec) === gaussian ? 'Gaussian' : labels.title} (${name} link)`;
}
