/** Gives the categories of a file of cases the labels that they had in training. */
import { matchColumn } from '../../../design/columns';
import type { Level } from '../../../table/data-spec';
import { allocateValues } from '../../../table/expressions/compute-column';
import { listLevelTexts, recodeColumn } from '../../../table/levels/recode';
import type { Column, Table } from '../../../table/table';
import { listPredictorAndResponseColumns, type PortableModel } from '../portable-model';
import type { ColumnMatch } from './match-columns';

export const findRecoding = ({ training }: PortableModel, name: string): Level[] | undefined =>
  training.recodings?.find(({ column }) => column === name)?.levels;

/** The model's levels for the column `name`. Undefined unless it is a category. */
function listKnownLevels(model: PortableModel, name: string): Level[] | undefined {
  const { variables, spec, classes, classLevels } = model.recipe;
  const labels =
    name === spec.response
      ? (classLevels ?? classes)
      : variables.find(({ column }) => column === name)?.levels;
  return findRecoding(model, name) ?? labels?.map((label) => ({ label, values: [] }));
}

/**
 * A cell may hold a level's text in the training file, or its label; the first wins where a text is both. A value
 * that an SPSS or Stata file labels is matched by that label, or else by its code. Any other text stays.
 */
function alignLevels(column: Column, known: Level[], table: Table): Column {
  const labelByText = new Map([
    ...known.map(({ label }) => [label, label] as const),
    ...known.flatMap(({ label, values }) => values.map((value) => [value, label] as const)),
  ]);
  const levels = listLevelTexts(column, Infinity)!.map((text, index) => {
    const knownText = (column.recoding?.[index].values ?? [text]).find((value) => labelByText.has(value));
    return { label: knownText === undefined ? text : labelByText.get(knownText)!, values: [text] };
  });
  // The model's levels come first, where a search finds them at once.
  const knownFirst = [...known.map(({ label }) => ({ label, values: [] })), ...levels];
  return recodeColumn(column, knownFirst, Infinity, () => allocateValues(table)) ?? column;
}

/** In a column of free text, one text can have many indices. */
function mergeEqualTexts(column: Column, table: Table): Column {
  const indexByText = new Map<string, number>();
  const values = allocateValues(table);
  column.values.forEach((index, row) => {
    const text = Number.isNaN(index) ? null : column.levels![index];
    if (text !== null && !indexByText.has(text)) indexByText.set(text, indexByText.size);
    values[row] = text === null ? NaN : indexByText.get(text)!;
  });
  return { ...column, values, levels: [...indexByText.keys()] };
}

/** Without `match`, the model's columns are found by name. */
export function recodeCases(model: PortableModel, table: Table, match?: ColumnMatch): Table {
  const named = match?.table ?? table;
  const columns = [...table.columns];
  listPredictorAndResponseColumns(model).forEach((name, position) => {
    const index = named.columns.indexOf(match?.columns[position] ?? matchColumn(named, name)!);
    const column = table.columns[index];
    const isFreeText = column?.kind === 'label' && column.levels;
    const known =
      column && (findRecoding(model, name) ?? column.recoding ?? isFreeText) && listKnownLevels(model, name);
    if (known)
      columns[index] = alignLevels(
        isFreeText && !column.recoding ? mergeEqualTexts(column, table) : column,
        known,
        table,
      );
  });
  return { ...table, columns, notices: table.notices.filter(({ code }) => code !== 'too-many-levels') };
}
