/** Generates the script section that builds X, y, the weights w and the offset from `data`. */
import type { Design } from '../../../model/design';
import type { ModelInfo } from '../../../model/model-info';
import type { ModelColumn } from '../data/plan-data';
import type { ScriptLanguage } from '../languages/language';
import { type ScriptLines, translateLines } from '../notation';
import { VariableWriter } from './variables';
import { createErrorExpression, createWeightExpression } from '../../../design/response-errors';

/** The response as the model codes it. */
export function formatResponse(
  { spec, classes, classLevels, responseKind }: ModelInfo,
  writer: VariableWriter,
): string {
  const { response, trials } = spec;
  const values = writer.formatColumn(response, spec.responseTransform);
  if (classLevels)
    return classLevels
      .slice(1)
      .map((level, k) => `${k + 1} * ${writer.formatLevelIndicator(response, level)}`)
      .join(' + ');
  if (!classes) return values;
  if (responseKind === 'binary')
    return classes.join() === '0,1' && !writer.findColumn(response)!.column.levels
      ? values
      : writer.formatLevelIndicator(response, classes[1]);
  const proportion =
    trials === undefined ? values : writer.fillFormula('A ./ B', values, writer.formatColumn(trials));
  return spec.swapClasses ? `1 - ${proportion}` : proportion;
}

/** The rows' weights times their trials. Undefined where the model has neither. */
export function formatWeights(spec: ModelInfo['spec'], writer: VariableWriter): string | undefined {
  if (spec.weightsAreSigma) return writer.translate(createWeightExpression(createErrorExpression(spec)));
  const factors = [spec.weights, spec.trials].flatMap((name) =>
    name === undefined ? [] : writer.formatColumn(name),
  );
  return factors.length > 0 ? writer.formatProduct(factors) : undefined;
}

export function writeDesignSection(
  design: Design,
  columns: ModelColumn[],
  language: ScriptLanguage,
): ScriptLines {
  const { recipe } = design;
  const { spec, terms, redundantTerms } = recipe;
  const { notation } = language;
  const writer = new VariableWriter(design, columns, language);
  const weights = formatWeights(spec, writer);
  const termCodes = terms.map(({ factors }) =>
    factors.length > 0
      ? writer.formatProduct(factors.map((factor) => writer.formatFactor(factor)))
      : writer.fillFormula('ones(m)'),
  );
  const offset =
    recipe.offset !== undefined && notation.formatAssignment('offset', writer.formatDerived(recipe.offset));
  const redundancyNote = redundantTerms.length > 0 ? ', without the terms that others already determine' : '';
  return [
    ...writer.writeDomainFilter(),
    ...translateLines(['', `# The response and the design matrix${redundancyNote}`], notation),
    notation.formatAssignment('y', language.formatVector(formatResponse(recipe, writer))),
    weights !== undefined && notation.formatAssignment('w', language.formatVector(weights)),
    ...translateLines(['m = countRows(y)'], notation),
    ...writer.definitions,
    offset,
    notation.formatAssignment('X', language.formatMatrix(termCodes)),
    ...translateLines(['n = countColumns(X)'], notation),
  ];
}
