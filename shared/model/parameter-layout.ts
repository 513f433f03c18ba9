import { formatSubscript } from '../base/format';
import { getFamily } from '../families/registry';
import type { ModelInfo } from './model-info';

/** One element of θ. */
export interface Parameter {
  /** Plain text, as JSON has it: "age", or "low|high" for a threshold. It repeats for each class. */
  name: string;
  /** For the window and reports. It is unique: "age", "Gentoo: age". */
  label: string;
  /** "θ₁". Without an intercept there is no θ₀. */
  symbol: string;
  /** The index of the term that it multiplies, which for a threshold is the intercept. */
  term: number;
  /** The index of the first linear predictor that contains it. */
  predictor: number;
  /** The class of that linear predictor, where each class has its own coefficients. */
  class?: string;
  /** False for an intercept or a threshold, which the model with no predictors has too. */
  isPenalised: boolean;
}

/** η = Σ signs[j]·θ[indices[j]]·xⱼ, over the terms x. */
export interface LinearPredictor {
  indices: number[];
  signs: number[];
}

/** What a model estimates. With one linear predictor, θⱼ belongs to term j. */
export interface ParameterLayout {
  parameters: Parameter[];
  predictors: LinearPredictor[];
  /** The length of θ. */
  size: number;
  /** With an estimated dispersion, as AIC and BIC count them. */
  estimatedCount: number;
}

type Arrangement = Pick<ParameterLayout, 'parameters' | 'predictors'>;

/** A coefficient for every term, for each of `classes` in turn. */
function arrangeByClass({ terms }: ModelInfo, classes: (string | undefined)[]): Arrangement {
  const firstSubscript = terms[0]?.factors.length === 0 ? 0 : 1;
  return {
    parameters: classes.flatMap((className, predictor) =>
      terms.map(({ name, label, factors }, term) => ({
        name,
        label: className === undefined ? label : `${className}: ${label}`,
        symbol: `θ${formatSubscript(firstSubscript + predictor * terms.length + term)}`,
        term,
        predictor,
        ...(className !== undefined && { class: className }),
        isPenalised: factors.length > 0,
      })),
    ),
    predictors: classes.map((_, predictor) => ({
      indices: terms.map((_, term) => predictor * terms.length + term),
      signs: terms.map(() => 1),
    })),
  };
}

/** The slopes θ and then the thresholds ζ, with ηₖ = ζₖ − θᵀx as in MASS's `polr`. */
function arrangeThresholds(recipe: ModelInfo, classes: string[]): Arrangement {
  const slopes = arrangeByClass(recipe, [undefined]).parameters.slice(1);
  const thresholds = classes.slice(1).map((upper, predictor): Parameter => {
    const name = `${classes[predictor]}|${upper}`;
    const symbol = `ζ${formatSubscript(predictor + 1)}`;
    return { name, label: name, symbol, term: 0, predictor, isPenalised: false };
  });
  return {
    parameters: [...slopes, ...thresholds],
    predictors: thresholds.map((_, predictor) => ({
      indices: [slopes.length + predictor, ...slopes.keys()],
      signs: [1, ...slopes.map(() => -1)],
    })),
  };
}

export function createParameterLayout(recipe: ModelInfo): ParameterLayout {
  const { classLoss, dispersion, shape } = getFamily(recipe.spec);
  const { classLevels } = recipe;
  const arrangement =
    classLoss?.coding === 'cumulative'
      ? arrangeThresholds(recipe, classLevels!)
      : arrangeByClass(recipe, classLevels?.slice(Number(classLoss?.coding === 'reference')) ?? [undefined]);
  const size = arrangement.parameters.length;
  return {
    ...arrangement,
    size,
    estimatedCount: size + Number(shape?.isCounted ?? dispersion === 'estimated'),
  };
}

export const listParameters = (recipe: ModelInfo): Parameter[] => createParameterLayout(recipe).parameters;

/** A plain-text name that is unique: "age", "Gentoo:age". */
export const getQualifiedName = ({ name, class: className }: Pick<Parameter, 'name' | 'class'>): string =>
  className === undefined ? name : `${className}:${name}`;

/** The coefficient of each term in one linear predictor. */
export const selectCoefficients = (
  { indices, signs }: LinearPredictor,
  theta: ArrayLike<number>,
): Float64Array => Float64Array.from(indices, (index, term) => signs[term] * theta[index]);

/** Applies a change of the terms' origins and units to the coefficients of every linear predictor. */
export function convertEachPredictor(
  { predictors, size }: ParameterLayout,
  theta: ArrayLike<number>,
  convert: (coefficients: Float64Array) => ArrayLike<number>,
): Float64Array {
  const result = new Float64Array(size);
  for (const predictor of predictors) {
    const converted = convert(selectCoefficients(predictor, theta));
    predictor.indices.forEach((index, term) => (result[index] = predictor.signs[term] * converted[term]));
  }
  return result;
}
