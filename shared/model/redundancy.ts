import { formatNumber } from '../base/format';
import type { Notice } from '../base/notice';
import { createUnitConverter, computeTermUnit, type CoordinateFrame } from '../design/basis';
import { createRemovePredictorFix, formatShortList } from '../design/columns';
import { listInputs, type RedundantTerm } from '../design/design-info';
import type { DesignFactor } from '../design/gram/factorise-design';
import type { Term } from '../formula/term-spec';
import { formatSummand, hasProducts } from '../formula/terms';
import type { ColumnProjection } from '../numeric/cholesky';
import { DoubleDouble, createDoubleDoubleArray } from '../numeric/double-double';
import { hasQuadraticPenalty } from '../penalties/registry';
import { createRidgeFix } from '../penalties/ridge';
import type { ModelChange } from './model-spec';
import type { ModelInfo } from './model-info';

/** "2·a − b + 32". A part with no label is a constant. */
export function formatSum(parts: { factor: number; label: string }[], digits: number): string {
  const formatted = parts.map(({ factor, label }, index) => {
    const size = formatNumber(Math.abs(factor), digits);
    const sign = factor < 0 ? (index > 0 ? ' − ' : '−') : index > 0 ? ' + ' : '';
    return sign + (label === '' ? size : size === '1' ? label : `${size}·${label}`);
  });
  return formatted.join('') || '0';
}

/** Beyond this a term differs from a combination of the others only after the fifth digit. */
const NEARLY_REDUNDANT = 1e11;

function formatIdentity(label: string, parts: { factor: number; label: string }[]): string {
  const named = parts.filter((part) => part.label !== '');
  const constant = parts.filter((part) => part.label === '');
  if (named.length === 0) return `${label} is constant (${formatSum(constant, 6)} in every row)`;
  return named.length > 6
    ? `${label} is a linear combination of ${formatShortList(named.map((part) => part.label))}`
    : `${label} = ${formatSum([...named, ...constant], 5)} in every row`;
}

/** Returns the function that says, in the data's own units, how the earlier terms determine a term. */
function prepareIdentities(
  { terms }: ModelInfo,
  frame: CoordinateFrame,
  { factor, spreads }: DesignFactor,
): (projection: ColumnProjection, negligible: number) => { explanation: string; terms: number[] } {
  const convert = createUnitConverter(terms, frame);
  const deviations = terms.map((term, index) => spreads.deviations[index] * computeTermUnit(term, frame));

  return ({ column, coefficients }, negligible) => {
    const vanishing = createDoubleDoubleArray(terms.length);
    vanishing.high[column] = -1;
    coefficients.high.forEach((_, k) =>
      new DoubleDouble().load(coefficients, k).store(vanishing, factor.kept[k]),
    );
    const { high } = convert(vanishing);
    const level = Math.abs(spreads.centres[column]);
    const parts = terms.slice(0, column).flatMap(({ factors }, index) => {
      const multiple = -high[index] / high[column];
      const size = Math.abs(multiple) * (deviations[index] || 1);
      const threshold =
        negligible * (deviations[column] || level) + (factors.length === 0 ? 1e-9 * level : 0);
      return size > threshold ? { factor: multiple, label: formatSummand(terms[index]), index } : [];
    });
    return {
      explanation: formatIdentity(formatSummand(terms[column]), parts),
      terms: parts.map(({ index }) => factor.kept.indexOf(index)).filter((index) => index >= 0),
    };
  };
}

export function explainRedundancy(
  recipe: ModelInfo,
  frame: CoordinateFrame,
  solution: DesignFactor,
): RedundantTerm[] {
  if (solution.redundant.length === 0) return [];
  const describeIdentity = prepareIdentities(recipe, frame, solution);
  const isPenalised = [...solution.penalties, ...solution.stabilisers].some((penalty) => penalty > 0);
  return solution.redundant.map((projection) => {
    const { explanation, terms } = describeIdentity(projection, 1e-6);
    const dependency = {
      terms,
      coefficients: Array.from(projection.coefficients.high, (value) => value + 0),
    };
    const position = projection.column;
    return { ...recipe.terms[position], position, explanation, ...(!isPenalised && { dependency }) };
  });
}

/** Warns of a column that was computed from others and then rounded: only its rounding error makes it independent. */
export function listNearRedundancyNotices(
  recipe: ModelInfo,
  frame: CoordinateFrame,
  solution: DesignFactor,
): Notice<ModelChange>[] {
  const { weakest, amplification } = solution;
  if (!weakest || amplification < NEARLY_REDUNDANT || hasQuadraticPenalty(recipe.spec)) return [];
  const term = recipe.terms[weakest.column];
  const identity = prepareIdentities(recipe, frame, solution)(weakest, 1e-4).explanation;
  const digits = Math.floor(Math.log10(amplification) / 2);
  const columns = listTermColumns(recipe, [term]);
  const isWholeColumn = !hasProducts(recipe.terms) && recipe.spec.predictors.length > 1;
  return [
    {
      code: 'nearly-redundant',
      severity: 'warning',
      message: `To about ${digits} digits, ${identity}. The data can hardly tell these terms apart, so their separate coefficients mean little.`,
      fixes: [
        ...(isWholeColumn ? [createRemovePredictorFix(recipe.spec, ...columns)] : []),
        createRidgeFix(),
      ],
    },
  ];
}

/** The columns that these terms are made from. */
export const listTermColumns = (recipe: ModelInfo, terms: Term[]): string[] =>
  listInputs(
    recipe,
    terms.flatMap(({ factors }) => factors.map(({ variable }) => variable)),
  ).map((variable) => recipe.variables[variable].column);

/**
 * Whether the other variables span all the terms of this one, as cities do those of their regions. They do where
 * the null vectors of the design, restricted to those terms, have full column rank.
 */
function isSpannedByOthers({ terms, redundantTerms }: ModelInfo, variable: number): boolean {
  const hasVariable = ({ factors }: Term): boolean => factors.some((factor) => factor.variable === variable);
  const kept = terms.flatMap((term, index) => (hasVariable(term) ? index : []));
  // Each of the variable's own redundant terms is spanned by one null vector, which leaves the kept ones.
  const rows = redundantTerms
    .filter((term) => !hasVariable(term))
    .map(({ dependency }) => kept.map((index) => dependency?.coefficients[index] ?? 0));
  for (const column of kept.keys()) {
    const pivotIndex = rows.findIndex((row) => Math.abs(row[column]) > 1e-6);
    if (pivotIndex < 0) return false;
    const [pivot] = rows.splice(pivotIndex, 1);
    for (const row of rows) {
      const multiple = row[column] / pivot[column];
      pivot.forEach((value, index) => (row[index] -= multiple * value));
    }
  }
  return true;
}

export function listRedundancyNotices(recipe: ModelInfo): Notice<ModelChange>[] {
  const { redundantTerms, terms, spec } = recipe;
  if (redundantTerms.length === 0) return [];
  const inUse = listTermColumns(recipe, terms);
  const unusedColumns = listTermColumns(recipe, redundantTerms).filter((column) => !inUse.includes(column));
  const spanned = recipe.derivedVariables
    ? []
    : recipe.variables.filter((_, variable) => isSpannedByOthers(recipe, variable));
  const identities = redundantTerms.slice(0, 3).map(({ explanation }) => explanation);
  const labels = formatShortList(redundantTerms.map(({ label }) => label));
  const verdict = redundantTerms.length === 1 ? 'is redundant: it has' : 'are redundant: they have';
  return [
    {
      code: 'redundant-term',
      severity: 'warning',
      message: `${identities.join('; ')}. So ${labels} ${verdict} no estimate, and the other terms are fitted without ${redundantTerms.length === 1 ? 'it' : 'them'}.`,
      fixes:
        unusedColumns.length > 0
          ? [createRemovePredictorFix(spec, ...unusedColumns)]
          : spanned.slice(0, 3).map(({ column }) => createRemovePredictorFix(spec, column)),
    },
  ];
}
