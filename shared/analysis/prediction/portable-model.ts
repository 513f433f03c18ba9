import { createNoiseFilter } from '../../estimators/fitted-model/rounding-noise';
import type { Notice } from '../../base/notice';
import type { BestFit, FittedModel } from '../../estimators/best-fit';
import { findColumn, matchColumn } from '../../design/columns';
import type { Design } from '../../model/design';
import { hasQuadraticPenalty } from '../../penalties/registry';
import type { ImportMetadata } from '../../table/import-metadata';
import { isSameName } from '../../table/names';
import type { Edit, Level } from '../../table/data-spec';
import { listRenames, type ColumnRename } from './input/renames';
import { deriveComputedPredictors } from '../../estimators/fitted-model/computed-predictors';
import { listRequiredColumns, type StoredColumn, storeColumns } from '../../table/computed/stored-columns';
import { getUserFilter } from '../../table/included-rows';

/** Metadata of the table that a model was fitted to. */
export interface TrainingMetadata {
  name: string;
  rowsUsed: number;
  status: BestFit['status'];
  columnCount: number;
  /** The zero-based column indices of the variables and the response, for matching a file that has no header. */
  positions: number[];
  responsePosition: number;
  /** Absent where the user renamed none of the model's columns. */
  renames?: ColumnRename[];
  /** The condition that the training rows met. Absent where there was no filter. */
  filter?: string;
  /**
   * How to compute the response, weights and trials, where any is a computed column. `inputs` are the file's columns
   * that they read besides the variables; the first is at `responsePosition`, which is `columnCount` if there is none.
   */
  computedRoles?: { inputs: string[]; columns: StoredColumn[] };
  /** For each labelled or merged category, the texts that stand for its levels in a file. Absent where there is none. */
  recodings?: { column: string; levels: Level[] }[];
  /** Such as −999. Absent where the user declared none. */
  missingCodes?: string[];
  /** The codes that were declared for one of the model's columns alone. Absent where there are none. */
  columnMissingCodes?: { column: string; codes: string[] }[];
}

/** The contents of a model file. Prediction needs nothing else, such as the training data. */
export interface PortableModel extends FittedModel {
  training: TrainingMetadata;
  /** The probability from which the modelled class is predicted. Absent for 0.5. */
  threshold?: number;
}

export const listPredictorAndResponseColumns = ({
  recipe: { variables, spec },
  training,
}: Pick<FittedModel, 'recipe'> & { training: Pick<TrainingMetadata, 'computedRoles'> }): string[] => [
  ...variables.map(({ column }) => column),
  ...(training.computedRoles?.inputs ?? [spec.response]),
];

function describeComputedRoles(
  { recipe: { spec, variables } }: FittedModel,
  { table }: Design,
): TrainingMetadata['computedRoles'] {
  const roles = [spec.response, spec.weights, spec.trials].filter((name) => name !== undefined);
  const columns = storeColumns(table, roles);
  const inputs = roles
    .flatMap((role) => listRequiredColumns(table, [role]))
    .filter(({ name, definition }) => !definition && !variables.some(({ column }) => column === name));
  return columns.length > 0 ? { inputs: [...new Set(inputs.map(({ name }) => name))], columns } : undefined;
}

/** By the user, or by an SPSS file. */
const listDeclaredMissingCodes = ({
  options,
  text,
  columns,
}: ImportMetadata): { column: string; codes: string[] }[] => [
  ...(options.columnMissingCodes ?? []),
  ...(text ? [] : columns.map(({ name, missingTexts = [] }) => ({ column: name, codes: missingTexts }))),
];

export function toPortableModel(fit: BestFit, design: Design, edits: Edit[], threshold = 0.5): PortableModel {
  const { table, rowCount } = design;
  const derived = deriveComputedPredictors(fit, design);
  const { recipe, basis, dispersion, residualDegreesOfFreedom, status } = derived;
  const computedRoles = describeComputedRoles(derived, design);
  const names = listPredictorAndResponseColumns({ recipe, training: { computedRoles } });
  const responseName = names.at(recipe.variables.length);
  const columnCount = table.columns.filter(({ definition }) => !definition).length;
  const getColumnIndex = (name: string): number => table.columns.indexOf(findColumn(table, name));
  const renames = listRenames(names, edits);
  const missingCodes = table.metadataList?.[0]?.options.missingCodes ?? [];
  const declared = table.metadataList?.flatMap(listDeclaredMissingCodes) ?? [];
  const recodings = names.flatMap((column) => {
    const levels = matchColumn(table, column)?.recoding;
    return levels ? { column, levels } : [];
  });
  const columnMissingCodes = names.flatMap((name) => {
    const original = renames.find((rename) => rename.name === name)?.original ?? name;
    const codes = declared.flatMap(({ column, codes }) => (isSameName(column, original) ? codes : []));
    return codes.length > 0 ? { column: name, codes: [...new Set(codes)] } : [];
  });
  const filter = getUserFilter(table);
  const training = {
    name: table.name,
    rowsUsed: rowCount,
    status,
    columnCount,
    positions: recipe.variables.map(({ column }) => getColumnIndex(column)),
    responsePosition: responseName === undefined ? columnCount : getColumnIndex(responseName),
    ...(filter && { filter: filter.expression }),
    ...(computedRoles && { computedRoles }),
    ...(renames.length > 0 && { renames }),
    ...(recodings.length > 0 && { recodings }),
    ...(missingCodes.length > 0 && { missingCodes }),
    ...(columnMissingCodes.length > 0 && { columnMissingCodes }),
  };
  return {
    training,
    theta: createNoiseFilter(design, fit).filterTheta(fit.theta),
    dispersion,
    residualDegreesOfFreedom,
    recipe,
    basis,
    ...(recipe.classes && threshold !== 0.5 && { threshold }),
  };
}

const WARNING_MESSAGES = {
  separated:
    'The training data was separated, so some coefficients have no finite estimate. For a case like the separated rows, the prediction shows only a direction.',
  'iteration-limit': 'The search for this model’s best fit did not settle, so its predictions may be off.',
  'redundant-term':
    'This model has redundant terms, and its file does not record which cases it can estimate. Fit and save it again to have the others marked.',
};

/** The warnings that apply to every prediction of the model. */
export function listModelWarnings({ training: { status, filter }, recipe }: PortableModel): Notice<never>[] {
  const isUnchecked =
    !hasQuadraticPenalty(recipe.spec) && recipe.redundantTerms.some(({ dependency }) => !dependency);
  const codes = [
    ...(status === 'converged' ? [] : [status]),
    ...(isUnchecked ? ['redundant-term' as const] : []),
  ];
  const message = `The model was fitted only to rows where ${filter}. It may not hold for other cases.`;
  return [
    ...codes.map((code) => ({ code, severity: 'warning' as const, message: WARNING_MESSAGES[code] })),
    ...(filter === undefined ? [] : [{ code: 'filtered-training', severity: 'info' as const, message }]),
  ];
}
