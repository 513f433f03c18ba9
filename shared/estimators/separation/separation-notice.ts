import { formatQuantity } from '../../base/format';
import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { createRemovePredictorFix, formatShortList } from '../../design/columns';
import { isIndicator } from '../../formula/factors/indicator';
import type { Design } from '../../model/design';
import type { ModelChange } from '../../model/model-spec';
import { listTermColumns } from '../../model/redundancy';
import { listFirthFixes } from '../../penalties/registry';
import { createRidgeFix } from '../../penalties/ridge';
import type { Divergence } from '../best-fit';
import { listUsedVariables } from '../fitted-model/evaluate';
import { findCompleteSeparation } from './separation';

const MAX_NAMED_VARIABLES = 6;

/** Under complete separation every estimate is infinite, so this finds a minimal set of separating variables. */
async function findMinimalSeparatingTerms(
  design: Design,
  { direction, terms: all }: Divergence,
  context: TaskContext,
): Promise<number[]> {
  const { recipe, sums, source } = design;
  const listTerms = (variables: number[]): number[] =>
    recipe.terms.flatMap(({ factors }, term) =>
      factors.every(({ variable }) => variables.includes(variable)) ? term : [],
    );
  const isSeparating = async (variables: number[]): Promise<boolean> =>
    (await findCompleteSeparation(design, context, listTerms(variables))) !== null;
  const influence = new Map<number, number>();
  recipe.terms.forEach(({ factors }, term) => {
    const squares = direction[term] ** 2 * sums.unweightedProducts[term * (source.termCount + 1)];
    for (const { variable } of factors) influence.set(variable, (influence.get(variable) ?? 0) + squares);
  });
  const ranked = listUsedVariables(recipe).sort((a, b) => influence.get(b)! - influence.get(a)!);

  for (let count = 1; count <= Math.min(MAX_NAMED_VARIABLES, ranked.length); count++) {
    let selected = ranked.slice(0, count);
    if (count < ranked.length && !(await isSeparating(selected))) continue;
    for (const variable of selected.slice(0, -1).reverse()) {
      const fewer = selected.filter((other) => other !== variable);
      if (await isSeparating(fewer)) selected = fewer;
    }
    return listTerms(selected);
  }
  return all;
}

export async function describeSeparation(
  design: Design,
  divergence: Divergence,
  separatedRowCount: number,
  context: TaskContext,
): Promise<Notice<ModelChange>> {
  const { recipe } = design;
  const { spec } = recipe;
  const isComplete = separatedRowCount === design.rowCount;
  const indices = isComplete
    ? await findMinimalSeparatingTerms(design, divergence, context)
    : divergence.terms;
  const terms = indices.map((term) => recipe.terms[term]);
  const labels = terms.map(({ label }) => label);
  const columns = listTermColumns(recipe, terms);
  const names = !isComplete && terms.every(({ factors }) => factors.some(isIndicator)) ? labels : columns;
  const subject = names.length === 1 ? `${names[0]} predicts` : `${formatShortList(names)} together predict`;
  const rows = formatQuantity(separatedRowCount, 'row');
  const finding = isComplete
    ? `The classes are completely separated: ${subject} ${spec.response} without a single error.`
    : recipe.classes
      ? `The classes are partly separated: ${subject} ${spec.response} with certainty in ${rows}.`
      : `The zeros are separated: ${subject} with certainty that ${spec.response} is 0 in ${rows}.`;
  const consequence = divergence.standardErrors.some((error) => error !== null)
    ? `So ${formatShortList(labels)} ${labels.length === 1 ? 'has' : 'have'} no finite estimate. The other terms are estimated from the remaining rows.`
    : 'The fit goes on improving as θ grows, so there is no best fit and there are no standard errors. The θ shown only draws the boundary.';
  return {
    code: 'separated',
    severity: 'warning',
    message: `${finding} ${consequence}`,
    fixes: [
      ...listFirthFixes(spec),
      createRidgeFix(),
      ...(columns.length === 1 && spec.predictors.length > 1
        ? [createRemovePredictorFix(spec, columns[0])]
        : []),
    ],
  };
}
