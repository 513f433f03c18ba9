import { formatList, formatQuantity } from '../../base/format';
import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatShortList } from '../../design/columns';
import type { Design } from '../../model/design';
import type { ModelChange } from '../../model/model-spec';
import { listParameters } from '../../model/parameter-layout';
import { createRidgeFix } from '../../penalties/ridge';
import type { Divergence } from '../best-fit';
import { readClasses } from '../fitted-model/evaluate-classes';
import { MARGIN_TOLERANCE } from '../separation/separation';
import { ClassMargins } from './class-margins';

export async function describeClassSeparation(
  design: Design,
  { direction, terms }: Divergence,
  context: TaskContext,
): Promise<Notice<ModelChange>> {
  const { recipe, rowCount } = design;
  const classMargins = new ClassMargins(design, context);
  const { width } = classMargins;
  const margins = await classMargins.evaluate(Float64Array.from(direction));
  const { classes } = readClasses(recipe, design.table, design.rows);
  const uncertainClasses = new Set<number>();
  let separatedRowCount = 0;
  for (let row = 0; row < rowCount; row++) {
    const rowMargins = margins.subarray(row * width, (row + 1) * width);
    if (rowMargins.some((margin) => margin <= MARGIN_TOLERANCE)) uncertainClasses.add(classes[row]);
    if (rowMargins.some((margin) => margin > MARGIN_TOLERANCE)) separatedRowCount++;
  }
  const certain = recipe.classLevels!.filter((_, index) => !uncertainClasses.has(index));
  const finding =
    uncertainClasses.size === 0
      ? `The classes are completely separated: the predictors give ${recipe.spec.response} without a single error.`
      : certain.length > 0
        ? `The classes are partly separated: the predictors tell ${formatList(certain)} from the others without a single error.`
        : `The classes are partly separated: in ${formatQuantity(separatedRowCount, 'row')} the predictors rule out a class with certainty.`;
  const parameters = listParameters(recipe);
  const labels = terms.map((index) => `“${parameters[index].label}”`);
  const consequence =
    terms.length < parameters.length
      ? `So ${formatShortList(labels, 4)} ${terms.length === 1 ? 'has' : 'have'} no finite estimate. The other parameters are estimated from the classes that overlap.`
      : 'The fit goes on improving as θ grows, so there is no best fit and there are no standard errors. The θ shown only draws the boundaries.';
  return {
    code: 'separated',
    severity: 'warning',
    message: `${finding} ${consequence}`,
    fixes: [createRidgeFix()],
  };
}
