/** Inverse prediction for every row of a table of responses. */
import { formatCount, formatList, formatQuantity } from '../../base/format';
import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatColumnValue, matchColumn } from '../../design/columns';
import { checkColumnProblem, type Column, type Table } from '../../table/table';
import { matchColumns } from './input/match-columns';
import { createInverseSolver, type InverseSolution } from './inverse';
import type { PortableModel } from './portable-model';
import type { Predictions } from './predict-table';

/** The numeric predictors of a model whose response is one number. */
export const listSolvableColumns = ({ recipe }: PortableModel): string[] =>
  recipe.classLevels ? [] : recipe.variables.flatMap(({ column, kind }) => (kind === 'number' ? column : []));

export function findSolvedVariable(model: PortableModel, name: string): number {
  const solvable = listSolvableColumns(model);
  const match =
    solvable.find((column) => column === name) ??
    solvable.find((column) => column.toLowerCase() === name.toLowerCase());
  if (match !== undefined) return model.recipe.variables.findIndex(({ column }) => column === match);
  const choices =
    solvable.length > 0
      ? `It can be solved for ${formatList(solvable, 'or')}.`
      : 'That needs a numeric predictor, and a response that is one number.';
  throw new InputError('cannot-solve', `The model cannot be solved for “${name}”. ${choices}`);
}

/** By the response's name, as `probability`, or as the only column. */
function findResponses({ recipe: { spec, classes, variables } }: PortableModel, table: Table): Column {
  const names = classes ? ['probability', spec.response, 'p'] : [spec.response];
  const isOnlyColumn = table.columns.length === 1 && !matchColumn(table, variables[0].column);
  const column =
    names.map((name) => matchColumn(table, name)).find(Boolean) ??
    (isOnlyColumn || (table.columns.length === 1 && !table.hasHeader) ? table.columns[0] : undefined);
  if (column) checkColumnProblem(column);
  if (column && !column.levels) return column;
  throw new InputError(
    'unmatched-columns',
    `${table.name} needs a column of numbers named ${names[0]}, for the values to solve from.`,
  );
}

export async function solveTable(
  model: PortableModel,
  table: Table,
  name: string,
  context: TaskContext,
): Promise<Predictions> {
  const { variables } = model.recipe;
  const index = findSolvedVariable(model, name);
  const responses = findResponses(model, table);
  const others = variables.toSpliced(index, 1);
  if (others.length > 0 && !table.hasHeader)
    throw new InputError(
      'unmatched-columns',
      `${table.name} needs a header, to tell the responses from ${formatList(others.map(({ column }) => column))}.`,
    );
  const columns =
    others.length > 0
      ? matchColumns({ ...model, recipe: { ...model.recipe, variables: others } }, table).columns
      : [];
  const solve = createInverseSolver(model, index);

  function solveRow(row: number): InverseSolution {
    const values = columns.map((column, j) => {
      const value = column.values[row];
      const level = Number.isNaN(value)
        ? undefined
        : others[j].levels?.indexOf(formatColumnValue(column, value));
      return level === -1 ? NaN : (level ?? value);
    });
    const unusable = [responses, ...columns][[responses.values[row], ...values].findIndex(Number.isNaN)];
    if (unusable) {
      const cause = Number.isNaN(unusable.values[row]) ? 'missing' : 'a level that training never saw';
      return { prediction: null, note: `${unusable.name} is ${cause}` };
    }
    return solve(responses.values[row], values.toSpliced(index, 0, NaN));
  }

  const solutions: InverseSolution[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    solutions.push(solveRow(row));
    await context.checkpoint('Solving', row / table.rowCount);
  }
  const unsolved = solutions.flatMap(({ prediction }, row) => (prediction ? [] : row));
  const notices: Notice<never>[] = unsolved.slice(0, 1).map((row) => ({
    code: 'rows-not-solved',
    severity: 'warning',
    message: `${formatQuantity(unsolved.length, 'row has', 'rows have')} no single solution. In row ${formatCount(row + 1)}, ${solutions[row].note}.`,
  }));
  return {
    model: { ...model, recipe: { ...model.recipe, classes: undefined } },
    table,
    inputs: [responses, ...columns],
    solvedColumn: variables[index].column,
    linearPredictor: new Float64Array(),
    getPrediction: (row) => solutions[row].prediction,
    isUnusable: (row) => !solutions[row].prediction,
    getClass: () => '',
    getNote: (row) => solutions[row].note,
    notices,
  };
}
