import { createResponseSpec } from '../design/formula-spec';
import { resolveEquation } from '../equation/equation';
import type { EquationSpec } from '../equation/equation-spec';
import { defaultFamilyName } from '../families/registry';
import { compileProgram } from '../table/expressions/program';
import type { Column } from '../table/table';
import type { ModelSpec } from './model-spec';
import { mapReferences } from '../table/expressions/map-references';
import { listModelColumns } from './model-columns';

/** The change that makes a model fit `equation` by least squares. Throws, with its position, for an error in the text. */
export function createEquationChange(
  equation: EquationSpec,
  columns: Pick<Column, 'name' | 'levels'>[],
): Partial<ModelSpec> {
  const { left, right, predictors, parameters, fixedParameters } = resolveEquation(
    equation,
    columns.map(({ name }) => name),
  );
  compileProgram([left, right], {
    findColumn: (name) => columns.find((column) => column.name === name),
    parameters: [...parameters, ...fixedParameters].map(({ name }) => name),
  });
  return {
    ...{ family: defaultFamilyName, link: undefined, trials: undefined, terms: undefined, offset: undefined },
    ...createResponseSpec(left),
    predictors: columns.flatMap(({ name }) => (predictors.includes(name) ? { column: name } : [])),
    degree: 1,
    intercept: false,
    equation,
  };
}

/** The equation after columns are renamed. A parameter gives way where a column takes its name. */
export function renameEquationColumns(model: ModelSpec, mapName: (name: string) => string): EquationSpec {
  const { text, parameters } = model.equation!;
  const columns = listModelColumns(model);
  const taken = columns.map(mapName);
  const rename = (name: string): string =>
    columns.includes(name) ? mapName(name) : taken.includes(name) ? `${name}_` : name;
  return {
    text: mapReferences(text, rename),
    parameters: parameters.map((parameter) => ({ ...parameter, name: rename(parameter.name) })),
  };
}
