/** Generates the script section that fits the model with `lm`, `glm` or statsmodels' formulas. */
import { InputError } from '../../../base/notice';
import type { LibraryCall } from '../../../families/library-calls';
import { getFamily, getLink, listLinkNames } from '../../../families/registry';
import { createPredictorExpression } from '../../../formula/term-list';
import type { Design } from '../../../model/design';
import type { ModelInfo } from '../../../model/model-info';
import type { ModelSpec } from '../../../model/model-spec';
import { getPenalty } from '../../../penalties/registry';
import { parseExpression } from '../../../table/expressions/parse-expression';
import type { ModelColumn } from '../data/plan-data';
import type { ScriptLanguage } from '../languages/language';
import { type LanguageName, scriptLanguages } from '../languages/names';
import { type ScriptLines, translateLines } from '../notation';
import { formatResponse, formatWeights } from '../sections/design';
import { FormulaWriter } from './formula-writer';
import { libraries } from './libraries';
import type { FormulaLibrary } from './library';

const createUnavailableError = (reason: string): InputError =>
  new InputError('no-library-call', `${reason} The script of the best fit repeats it step by step.`);

function findCall(spec: ModelSpec, name: keyof typeof libraries): LibraryCall {
  const penalty = getPenalty(spec);
  if (penalty) throw createUnavailableError(`No standard call applies ${penalty.label} as Slopewise does.`);
  const link = getLink(spec).name;
  const call = getFamily(spec).listLibraryCalls?.({
    link,
    isDefaultLink: link === listLinkNames(spec)[0],
    hasWeights: (spec.weights ?? spec.trials) !== undefined,
    hasOffset: spec.offset !== undefined,
  })[name];
  if (call && spec.equation === undefined) return call;
  throw createUnavailableError(
    `Slopewise writes no library call in ${scriptLanguages[name].name} for this model.`,
  );
}

function writeResponse(recipe: ModelInfo, writer: FormulaWriter, library: FormulaLibrary): string {
  const { spec, classes, classLevels } = recipe;
  const { response, responseTransform: transform } = spec;
  if (classLevels)
    return writer.nameColumn(response, library.formatClasses(writer.formatCategory(response, classLevels)));
  if (!classes) return writer.formatInline(createPredictorExpression({ column: response, transform }));
  const coded = formatResponse(recipe, writer);
  if (coded === writer.formatColumn(response)) return writer.nameColumn(response);
  return writer.addColumn(
    recipe.responseKind === 'binary' ? `${response} ${classes[1]}` : 'proportion',
    coded,
  );
}

export function writeLibraryCall(
  design: Design,
  columns: ModelColumn[],
  name: LanguageName,
  language: ScriptLanguage,
): { imports: ScriptLines; lines: ScriptLines } {
  if (!(name in libraries)) throw createUnavailableError('The library call is written for R and Python.');
  const libraryName = name as keyof typeof libraries;
  const library = libraries[libraryName];
  const { recipe } = design;
  const { spec } = recipe;
  const { notation } = language;
  const call = findCall(spec, libraryName);
  const writer = new FormulaWriter(design, columns, language, library);
  // R evaluates the offset among the columns, as part of the formula.
  const isOffsetInline = library.isNative && recipe.derivedVariables?.at(-1)?.inputs.length;
  const fitLines = library.writeFit(call, {
    response: writeResponse(recipe, writer, library),
    summands: writer.listSummands(),
    weights: formatWeights(spec, writer),
    offset:
      spec.offset &&
      (isOffsetInline
        ? writer.formatInline(parseExpression(spec.offset))
        : writer.formatDerived(recipe.offset!)),
  });
  const rowCount = notation.formatAssignment('m', writer.fillFormula('countRows(data)'));
  const preparation = [
    ...(writer.definitions.length > 0 ? [rowCount] : []),
    ...writer.definitions,
    ...writer.assignments,
  ];
  const lines = [
    ...writer.writeDomainFilter(),
    ...(preparation.length > 0
      ? translateLines(['', "# The model's variables. A category's first level is its reference"], notation)
      : []),
    ...preparation,
    ...translateLines(['', '# The fit'], notation),
    ...fitLines,
  ];
  return { imports: [...library.formatImports(lines.join('\n')), ...(call.imports ?? [])], lines };
}
