import * as z from 'zod';
import { limits } from '../../base/limits';
import { createMagnitudeConverter, expressTermsInBasis, createUnitConverter } from '../../design/basis';
import { responseEncodingSchema } from '../../design/design-spec';
import { getFamily, getLink } from '../../families/registry';
import { isPower } from '../../formula/factors/power';
import { getFactorKind } from '../../formula/factors/registry';
import { createTermKey } from '../../formula/terms';
import { transformNames } from '../../formula/transforms';
import { modelSpecSchema } from '../../model/model-spec';
import { createParameterLayout } from '../../model/parameter-layout';
import { toDoubleDoubleArray } from '../../numeric/double-double';
import type { FittedModel } from '../best-fit';
import { createCaseTable, getVariableColumn } from '../../design/derived-columns';
import { listAllVariables } from '../../design/design-info';
import { basisKinds } from '../../formula/bases/registry';
import { levelSchema } from '../../table/data-spec';
import { splitPredictors } from './evaluate-classes';

const index = z.int().min(0);

const variableSchema = z.object({
  column: z.string(),
  kind: z.enum(['number', 'date', 'category']),
  transform: z.enum(transformNames).optional(),
  levels: z.array(z.string()).min(1).max(limits.levels).optional(),
  range: z.object({ minimum: z.number(), maximum: z.number(), mean: z.number() }).optional(),
  isUnchecked: z.boolean().optional(),
});

export const storedColumnsSchema = z
  .array(z.object({ name: z.string(), expression: z.string(), recoding: z.array(levelSchema).optional() }))
  .max(limits.columns);

// Not in each `FactorKind`, so that fitting does not load zod.
const factorSchema = z.union([
  z.object({ variable: index, power: z.int().min(1).max(limits.terms) }),
  z.object({ variable: index, level: z.string() }),
]);

const derivedVariableSchema = variableSchema.omit({ transform: true }).extend({
  expression: z.string(),
  inputs: z.array(index),
  computedColumns: storedColumnsSchema.optional(),
  derivative: z.string().optional(),
  basis: z
    .object({
      kind: z.enum([...basisKinds.keys()]),
      state: z.record(z.string(), z.array(z.number())),
      labels: z.array(z.string()).optional(),
      index,
    })
    .optional(),
});

const termSchema = z.object({
  name: z.string(),
  label: z.string(),
  factors: z.array(factorSchema),
  group: index.optional(),
});

const recipeSchema = z.object({
  spec: modelSpecSchema,
  variables: z.array(variableSchema),
  derivedVariables: z.array(derivedVariableSchema).optional(),
  offset: index.optional(),
  parameterValues: z
    .array(z.object({ name: z.string(), value: z.number() }))
    .max(limits.equationParameters)
    .optional(),
  terms: z.array(termSchema).min(1).max(limits.terms),
  redundantTerms: z.array(
    termSchema.extend({
      position: index,
      explanation: z.string(),
      dependency: z.object({ terms: z.array(index), coefficients: z.array(z.number()) }).optional(),
    }),
  ),
  ...responseEncodingSchema.shape,
});

/** Evaluates each derived variable for one case, which fails for any expression or state that was damaged. */
function findDerivationError({ recipe }: FittedModel): string | null {
  const { variables, derivedVariables = [], offset } = recipe;
  if (offset !== undefined && !derivedVariables[offset - variables.length]) return 'its offset is absent';
  const table = createCaseTable(
    recipe,
    variables.map(() => new Float64Array(1)),
    1,
  );
  const invalid = derivedVariables.find(({ inputs, basis }, position) => {
    if (inputs.some((input) => input >= variables.length)) return true;
    if (
      basis &&
      !(
        basisKinds.get(basis.kind)!.countColumns({ shifts: [], knots: [], degree: [], ...basis.state }) <=
        limits.terms
      )
    )
      return true;
    try {
      return !getVariableColumn(recipe, table, variables.length + position);
    } catch {
      return true;
    }
  });
  return invalid ? `${invalid.column} cannot be computed` : null;
}

function findRecipeError({ recipe }: FittedModel): string | null {
  const { spec, terms, redundantTerms, classes } = recipe;
  const variables = listAllVariables(recipe);
  if (spec.link !== undefined && spec.link !== getLink(spec).name) return 'its link does not suit its family';
  if (
    getFamily(spec).hasClasses !== (classes !== undefined) ||
    !getFamily(spec).classLoss !== !recipe.classLevels
  )
    return 'its classes do not suit its family';
  if (variables.some(({ kind, levels }) => (kind === 'category') !== (levels !== undefined)))
    return 'a variable’s levels do not suit its kind';
  if (terms.some(({ factors }, position) => (factors.length === 0) !== (position === 0 && spec.intercept)))
    return 'its intercept is misplaced';
  if (new Set(terms.map(({ factors }) => createTermKey(factors))).size < terms.length)
    return 'a term is repeated';
  if (redundantTerms.some(({ dependency }) => dependency?.terms.some((term) => term >= terms.length)))
    return 'a redundant term depends on a term that is absent';
  const invalidTerm = [...terms, ...redundantTerms].find(
    ({ factors }) =>
      factors.filter(isPower).reduce((count, { power }) => count * (power + 1), 1) > limits.terms + 1 ||
      factors.some((factor, position) => {
        const variable = variables[factor.variable];
        if (!variable || (position > 0 && factor.variable <= factors[position - 1].variable)) return true;
        return !getFactorKind(factor).isValid(factor, variable.levels);
      }),
  );
  return invalidTerm ? `the term ${invalidTerm.name} does not suit its variables` : null;
}

function findClassBasisError(model: FittedModel): string | null {
  const { recipe, theta, basis } = model;
  const classLevels = recipe.classLevels!;
  if (classLevels.length > limits.classes || new Set(classLevels).size < classLevels.length)
    return 'its classes are too many, or repeated';
  const { size } = createParameterLayout(recipe);
  if (theta.length !== size || basis.coefficients.length !== size)
    return 'it has not one coefficient for each parameter';
  if (basis.whitening) return 'its covariance has the wrong shape';
  return splitPredictors(model).reduce<string | null>((error, part) => error ?? findBasisError(part), null);
}

function findBasisError({ recipe, theta, basis }: FittedModel): string | null {
  const [variables, { terms }] = [listAllVariables(recipe), recipe];
  const { origins, units, coefficients, whitening } = basis;
  if (theta.length !== terms.length || coefficients.length !== terms.length)
    return 'it has not one coefficient for each term';
  if (origins.length !== variables.length || units.length !== variables.length)
    return 'it has not one origin and unit for each variable';
  if (
    whitening &&
    (whitening.length !== terms.length || whitening.some((row, position) => row.length !== position + 1))
  ) {
    return 'its covariance has the wrong shape';
  }
  if (
    expressTermsInBasis(terms, basis)
      .flat()
      .some(({ term }) => term < 0)
  )
    return 'a lower power is missing from its terms';

  if (recipe.parameterValues) {
    const isConsistent = theta.every(
      (value, j) => value === recipe.parameterValues![j]?.value && coefficients[j] === 0,
    );
    return isConsistent && recipe.offset !== undefined
      ? null
      : 'its parameters disagree with the rest of the model';
  }
  // Predictions come from the basis, so an edit to θ alone would otherwise be silently ignored.
  const expected = createUnitConverter(terms, basis)(toDoubleDoubleArray(coefficients)).high;
  const sizes = createMagnitudeConverter(terms, basis)(coefficients);
  const differing = terms.find(
    (_, position) => !(Math.abs(theta[position] - expected[position]) <= 1e-12 * sizes[position]),
  );
  return differing ? `the coefficient of ${differing.name} disagrees with the rest of the model` : null;
}

export const fittedModelSchema = z
  .object({
    recipe: recipeSchema,
    theta: z.array(z.number()),
    basis: z.object({
      origins: z.array(z.number()),
      units: z.array(z.number().positive()),
      coefficients: z.array(z.number()),
      whitening: z.array(z.array(z.number())).nullable(),
    }),
    dispersion: z.number().min(0).nullable(),
    residualDegreesOfFreedom: z.int().min(0),
  })
  .superRefine(
    (model, context) => {
      const message =
        findRecipeError(model) ??
        findDerivationError(model) ??
        (model.recipe.classLevels ? findClassBasisError : findBasisError)(model);
      if (message) context.addIssue({ code: 'custom', message });
    },
    { when: ({ issues }) => issues.length === 0 },
  ) satisfies z.ZodType<FittedModel>;
