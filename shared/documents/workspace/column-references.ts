/** Updates the references to columns and levels in a workspace when they are renamed. */
import type { ModelSpec } from '../../model/model-spec';
import type { Edit, ImportOptions } from '../../table/data-spec';
import type { Workspace } from './workspace';
import { mapReferences } from '../../table/expressions/map-references';
import { renameEquationColumns } from '../../model/equation-model';
import { mapExplorationColumns } from '../../plots/exploration-settings';

export type ColumnReferences = Pick<Workspace, 'model' | 'typedCase' | 'comparison' | 'exploration'>;
export type NameMapper = (name: string) => string;
/** `column` is the name before it is mapped. */
export type LevelMapper = (column: string, level: string) => string;

const mapCells = <Cell extends { column: string; value: number | string | null }>(
  cells: Cell[],
  mapName: NameMapper,
  mapLevel: LevelMapper,
): Cell[] =>
  cells.map((cell) => ({
    ...cell,
    column: mapName(cell.column),
    value: typeof cell.value === 'string' ? mapLevel(cell.column, cell.value) : cell.value,
  }));

function mapModel(model: ModelSpec, mapName: NameMapper, mapLevel: LevelMapper): ModelSpec {
  const mapExpression = (text: string): string => mapReferences(text, mapName, mapLevel);
  const mapRole = (role: 'response' | 'trials'): string | undefined =>
    model[role] &&
    (model.expressionRoles?.includes(role) ? mapExpression(model[role]) : mapName(model[role]));
  return {
    ...model,
    response: mapRole('response')!,
    weights: model.weights && mapName(model.weights),
    trials: mapRole('trials'),
    ...(model.terms && {
      terms: model.terms.map((term) => term.map(mapExpression)),
    }),
    ...(model.equation && { equation: renameEquationColumns(model, mapName) }),
    ...(model.offset && { offset: mapExpression(model.offset) }),
    predictors: model.predictors.map((predictor) => ({
      ...predictor,
      column: mapName(predictor.column),
      ...(predictor.reference && { reference: mapLevel(predictor.column, predictor.reference) }),
    })),
  };
}

/** A contrast names coefficients, such as `dose=high:log(age)`, which are made of the names of columns and levels. */
function mapContrast(text: string, mapName: NameMapper, mapLevel: LevelMapper): string {
  const mapFactor = (factor: string, column: string, level?: string): string =>
    level === undefined ? mapName(factor) : `${mapName(column)}=${mapLevel(column, level)}`;
  return mapReferences(text, (name) =>
    mapName(name) === name ? name.replace(/([^:*^(),=]+)(?:=([^:*]*))?/g, mapFactor) : mapName(name),
  );
}

export function mapModelColumns(
  { model, typedCase, comparison, exploration }: ColumnReferences,
  mapName: NameMapper,
  mapLevel: LevelMapper = (_, level) => level,
): ColumnReferences {
  const mapEntry = <Entry extends { model: ModelSpec }>(entry: Entry): Entry => ({
    ...entry,
    model: mapModel(entry.model, mapName, mapLevel),
  });
  return {
    ...mapEntry({ model }),
    comparison: comparison && {
      pinned: comparison.pinned?.map(mapEntry),
      selection: comparison.selection && mapEntry(comparison.selection),
      contrasts: comparison.contrasts?.map((text) => mapContrast(text, mapName, mapLevel)),
    },
    exploration: mapExplorationColumns(exploration, mapName),
    typedCase: typedCase && {
      ...typedCase,
      values: mapCells(typedCase.values, mapName, mapLevel),
      along: typedCase.along && mapName(typedCase.along),
      ...(typedCase.solveFor && { solveFor: mapName(typedCase.solveFor) }),
    },
  };
}

export function mapOptionColumns(options: ImportOptions, mapName: NameMapper): ImportOptions {
  const mapEntries = <Entry extends { column: string }>(entries?: Entry[]): Entry[] | undefined =>
    entries?.map((entry) => ({ ...entry, column: mapName(entry.column) }));
  return {
    ...options,
    straysAsMissing: options.straysAsMissing?.map(mapName),
    columnTypes: mapEntries(options.columnTypes),
    columnDecimals: mapEntries(options.columnDecimals),
    columnMissingCodes: mapEntries(options.columnMissingCodes),
  };
}

/**
 * Rewrites the edits and the model for an import in which column `oldNames[i]` is named `newNames[i]`. A name
 * assigned by a `rename` edit is preserved. `mapLevelByIndex` receives the column index `i`.
 */
export function mapColumnReferences(
  references: ColumnReferences & { edits: Edit[] },
  oldNames: string[],
  newNames: string[],
  mapLevelByIndex: (index: number, level: string) => string = (_, level) => level,
): ColumnReferences & { edits: Edit[] } {
  const [from, to] = [[...oldNames], [...newNames]];
  const mapName: NameMapper = (name) => to[from.indexOf(name)] ?? name;
  const mapLevel: LevelMapper = (column, level) => mapLevelByIndex(from.indexOf(column), level);
  const edits = references.edits.map((edit) => {
    if ('cells' in edit) return { ...edit, cells: mapCells(edit.cells, mapName, mapLevel) };
    if (edit.kind === 'levels') {
      const mapValue = (value: string): string => mapLevel(edit.column, value);
      const levels = edit.levels.map(({ label, values }) => ({
        label: values.includes(label) ? mapValue(label) : label,
        values: values.map(mapValue),
      }));
      return { ...edit, column: mapName(edit.column), levels };
    }
    if ('expression' in edit && edit.expression !== undefined)
      return { ...edit, expression: mapReferences(edit.expression, mapName, mapLevel) };
    if (edit.kind !== 'rename') return edit;
    const [index, column] = [from.indexOf(edit.column), mapName(edit.column)];
    if (index >= 0) from[index] = to[index] = edit.name;
    return { ...edit, column };
  });
  return { edits, ...mapModelColumns(references, mapName, mapLevel) };
}
