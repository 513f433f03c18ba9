import { isIndicator } from './factors/indicator';
import { isPower, type Power } from './factors/power';
import { getFactorKind, type Factor } from './factors/registry';
import type { Term, TermSpec, ModelVariable } from './term-spec';
import { formatTransformedName } from './transforms';

/** A key that is equal for equal products of factors. */
export const createTermKey = (factors: readonly Factor[]): string =>
  JSON.stringify(
    factors.map((factor) => factor.variable + getFactorKind(factor).formatSuffixes(factor).name),
  );

/** From each term's key to its index. */
export const indexTerms = (terms: Term[]): Map<string, number> =>
  new Map(terms.map(({ factors }, index) => [createTermKey(factors), index]));

/** The product with the base of its factor at `index` divided out. */
export const divideOutBase = (factors: readonly Factor[], index: number): Factor[] =>
  factors.toSpliced(index, 1, ...getFactorKind(factors[index]).split(factors[index]).rest);

/** Whether any term is more than one variable or one level. */
export const hasProducts = (terms: Term[]): boolean =>
  terms.some(({ factors }) => factors.length > 0 && divideOutBase(factors, 0).length > 0);

/** A term's label within a sum: bracketed if it tests a level, and empty for the intercept. */
export const formatSummand = ({ label, factors }: Term): string =>
  factors.length === 0 ? '' : factors.some(isIndicator) ? `[${label}]` : label;

/** One column of a component. */
export interface Part {
  factor: Factor;
  name: string;
  label: string;
}

/** A variable, a power of one, or a basis: what a term of a formula is a product of. */
export interface Component {
  key: string;
  /** For a category, one for each level, the reference first. */
  parts: Part[];
}

/** The power of a numeric variable, or every level of a category. */
export function createComponent(factor: Power, { column, transform, levels }: ModelVariable): Component {
  const { variable } = factor;
  const name = formatTransformedName(column, transform);
  const parts = (levels?.map((level): Factor => ({ variable, level })) ?? [factor]).map((part) => {
    const suffixes = getFactorKind(part).formatSuffixes(part);
    return { factor: part, name: name + suffixes.name, label: name + suffixes.label };
  });
  return { key: `${variable}^${factor.power}`, parts };
}

/** Factors are kept in ascending order of variable, with the powers of one variable multiplied together. */
function createTerm(parts: Part[], separator: string): Term {
  const factors: Factor[] = [];
  for (const { factor } of parts.toSorted((a, b) => a.factor.variable - b.factor.variable)) {
    const last = factors.at(-1);
    if (last?.variable === factor.variable && isPower(last) && isPower(factor))
      factors[factors.length - 1] = { ...last, power: last.power + factor.power };
    else factors.push(factor);
  }
  const join = (field: 'name' | 'label', mark: string): string =>
    parts.map((part) => part[field]).join(mark) || 'intercept';
  return { name: join('name', separator), label: join('label', '·'), factors };
}

/**
 * The parts of each component that each term takes, as R codes them. A category omits its reference level where the
 * rest of its term is empty or lies within an earlier term. With no intercept, the first category keeps every level.
 */
export function selectParts(terms: Component[][]): Part[][][] {
  let hasConstant = terms[0]?.length === 0;
  return terms.map((term, index) =>
    term.map((component) => {
      const { parts } = component;
      if (!isIndicator(parts[0].factor)) return parts;
      const margin = term.filter((other) => other !== component);
      const containsMargin = (earlier: Component[]): boolean =>
        margin.every(({ key }) => earlier.some((other) => other.key === key));
      const hasMargin = margin.length === 0 || terms.slice(0, index).some(containsMargin);
      const omitsReference = hasMargin && hasConstant && parts.length > 1;
      hasConstant = true;
      return parts.slice(Number(omitsReference));
    }),
  );
}

/** The columns of the design matrix. The first component of a term varies fastest. An empty term is the intercept. */
export function expandComponents(terms: Component[][], separator: string): Term[] {
  const firstGroup = terms[0]?.length === 0 ? -1 : 0;
  return selectParts(terms).flatMap((selected, index) =>
    selected
      .reduce<Part[][]>(
        (products, parts) => parts.flatMap((part) => products.map((product) => [...product, part])),
        [[]],
      )
      .map((parts) => ({
        ...createTerm(parts, separator),
        ...(parts.length > 0 && { group: firstGroup + index }),
      })),
  );
}

export const expandTerms = (termSpecs: TermSpec[], variables: ModelVariable[]): Term[] =>
  expandComponents(
    termSpecs.map((termSpec) =>
      termSpec.map((factor) => createComponent(factor, variables[factor.variable])),
    ),
    '*',
  );
