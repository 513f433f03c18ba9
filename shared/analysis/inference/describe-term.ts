/** Generates the interpretation of each estimate. Only an estimable contrast is interpreted. */
import { formatList } from '../../base/format';
import { formatShortList } from '../../design/columns';
import { getLink } from '../../families/registry';
import { isPower } from '../../formula/factors/power';
import type { Design } from '../../model/design';
import type { ModelInfo, RedundantTerm, Term } from '../../model/model-info';
import { describeRole, describeSharedTerm } from './describe-interaction';
import { describeChange, describeMeanResponse } from './describe-response';
import {
  collectVariableInfo,
  describeOrigins,
  getComponentName,
  isOriginOutOfRange,
  listTiedVariables,
  selectContrast,
  type VariableInfo,
} from './describe-variable';
import { createContrastFinder } from './term-contrast';

const MAX_NAMED_VARIABLES = 2;

export interface TermDescription {
  sentence: string;
  /** Whether the estimate is not aliased with a redundant term. */
  isEstimable: boolean;
}

function describeIntercept(recipe: ModelInfo, variables: VariableInfo[], estimate: number): string {
  if (variables.length === 0) return `For every row, ${describeMeanResponse(recipe, estimate)}.`;
  const origin = describeOrigins(variables) ?? 'every other term is 0';
  const caution = variables.some(isOriginOutOfRange)
    ? ' No row is like that, so this number only anchors the fit.'
    : '';
  return `When ${origin}, ${describeMeanResponse(recipe, estimate)}.${caution}`;
}

/** For a term that cannot vary while the other terms stay fixed. Null for any other. */
function describeTiedTerm(own: VariableInfo[], fitted: VariableInfo[]): string | null {
  const tied = own.flatMap((variable) => listTiedVariables(variable, fitted));
  if (tied.length === 0) return null;
  const names = formatShortList([...new Set([...own, ...tied].map(getComponentName))]);
  return `${names} are made from the same data, so read their terms together. This one has no meaning alone.`;
}

/** A variable with a redundant term is never named as held fixed, since it cannot vary independently. */
function describeFixedVariables(
  { redundantTerms }: ModelInfo,
  variableInfos: VariableInfo[],
  variable: VariableInfo,
): string {
  const others = variableInfos.filter((other) => other !== variable && other.isFitted);
  const names = new Set<string>();
  for (let index = 0; index < others.length && names.size <= MAX_NAMED_VARIABLES; index++)
    for (const name of others[index].inputNames) names.add(name);
  if (names.size === 0) return '';
  const isNested = (): boolean =>
    [variable, ...others].some(({ terms }) => redundantTerms.some((term) => terms.includes(term)));
  const group = variableInfos.every(({ isFitted }) => isFitted)
    ? 'the other predictors'
    : 'the other fitted terms';
  return `, with ${names.size > MAX_NAMED_VARIABLES || isNested() ? group : formatList([...names])} held fixed`;
}

/** The level that the estimate is a contrast with, where the term's only alias is that level with coefficient −1. */
function findComparedLevel(
  aliases: RedundantTerm[],
  { factors: [factor] }: Term,
  index: number,
): string | null {
  const [other] = aliases[0].factors;
  const isContrast = aliases.length === 1 && Math.abs(aliases[0].dependency!.coefficients[index] + 1) < 1e-6;
  return isContrast && 'level' in other && other.variable === factor.variable ? other.level : null;
}

function describeUncertainty({ spec }: ModelInfo, interval: readonly number[] | null): string {
  if (!interval || interval[0] >= 0 || interval[1] <= 0) return '';
  const { effect } = getLink(spec).labels;
  const subject = effect ? `The ${effect}’s interval includes 1` : 'The interval includes 0';
  return ` ${subject}, so the direction is uncertain.`;
}

/** Returns the function that describes the term at `index`, given its estimate and any interval. */
export function createTermDescriber(
  design: Design,
): (index: number, estimate: number, interval: readonly number[] | null) => TermDescription {
  const { recipe } = design;
  const variableInfos = collectVariableInfo(design);
  // A predictor may enter only through the variables that are derived from it.
  const modelled = variableInfos.filter(({ terms, isFitted }) => isFitted || terms.length > 0);
  const fitted = modelled.filter(({ isFitted }) => isFitted);
  const findContrast = createContrastFinder(
    [...new Set([...recipe.terms, ...modelled.flatMap(({ terms }) => terms)])],
    variableInfos,
  );

  /** `aliases` are the redundant terms confounded with the estimate. Null where it has no interpretation. */
  function describeEffect(
    index: number,
    estimate: number,
    aliases: RedundantTerm[],
    uncertainty: string,
  ): string | null {
    const term = recipe.terms[index];
    const [factor] = term.factors;
    if (!factor) return aliases.length > 0 ? null : describeIntercept(recipe, modelled, estimate);
    const own = term.factors.map(({ variable }) => variableInfos[variable]);
    const role = own.some(({ curve }) => curve)
      ? describeRole(own)
      : recipe.derivedVariables && describeTiedTerm(own, fitted);
    if (role) return aliases.length > 0 ? null : role;
    const [variable] = own;
    const { column, levels, terms } = variable;
    const isShared = terms.some(
      ({ factors }) => factors.length > 1 || (isPower(factors[0]) && factors[0].power > 1),
    );
    if (isShared)
      return aliases.length > 0
        ? null
        : describeSharedTerm(recipe, variableInfos, term, findContrast(term), estimate);

    // Without an intercept, every level of the first category has a term, and none is the reference.
    const hasNoReference = terms.some(
      ({ factors: [first] }) => 'level' in first && first.level === levels![0],
    );
    if (hasNoReference && 'level' in factor) {
      const meaning = `Where ${column} is ${factor.level} and every other term is 0, ${describeMeanResponse(recipe, estimate)}.`;
      return aliases.length > 0 ? null : meaning;
    }
    const aliasedVariables = [
      ...new Set(aliases.flatMap(({ factors }) => factors.map((other) => variableInfos[other.variable]))),
    ];
    const isNested = aliasedVariables.some(({ isFitted }) => isFitted);
    const reference = isNested ? findComparedLevel(aliases, term, index) : levels?.[0];
    if (reference === null) return null;
    const [contrast, difference] =
      'level' in factor
        ? [`Where ${column} is ${factor.level} rather than ${reference}`, 1]
        : selectContrast(variable);
    const included =
      aliasedVariables.length > 0 && !isNested
        ? ` That includes the effect of ${formatShortList(aliasedVariables.map((aliasedVariable) => aliasedVariable.column))}, which ${aliasedVariables.length > 1 ? 'change' : 'changes'} with it.`
        : '';
    return `${contrast}, ${describeChange(recipe, estimate * difference)}${describeFixedVariables(recipe, modelled, variable)}.${included}${uncertainty}`;
  }

  return (index, estimate, interval) => {
    const ownTerms = variableInfos[recipe.terms[index].factors[0]?.variable]?.terms;
    const aliases = recipe.redundantTerms.filter((term) => {
      const { terms } = variableInfos[term.factors[0].variable];
      // A redundant power of a binary variable is an alias only of the other variables' terms.
      return term.dependency?.terms.includes(index) && (terms !== ownTerms || terms.includes(term));
    });
    const sentence =
      describeEffect(index, estimate, aliases, describeUncertainty(recipe, interval)) ??
      `The data cannot tell this term from ${formatShortList(aliases.map(({ label }) => label))}, so this number mixes their effects. It has no meaning alone.`;
    return { sentence, isEstimable: aliases.length === 0 };
  };
}
