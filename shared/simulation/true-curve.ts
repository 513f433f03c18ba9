import { listNames } from '../table/expressions/expression';
import type { Table } from '../table/table';
import type { ResolvedSimulation } from './resolve-simulation';
import { computeTrueMeans } from './simulate-table';

const GRID_POINT_COUNT = 120;

/** The true mean along one predictor, with the others held at their medians. */
export interface TrueCurve {
  /** The first predictor that the equation reads. */
  predictor: string;
  response: string;
  /** The other predictors that the equation reads. */
  heldValues: { name: string; value: number }[];
  /** The predictors at each point of the curve. */
  grid: Table;
  x: Float64Array;
  means: Float64Array;
}

/** The curve spans the values in `sample`, a table from `simulateTable`. */
export function createTrueCurve(resolved: ResolvedSimulation, sample: Table): TrueCurve {
  const predictors = sample.columns.slice(0, -1);
  const usedNames = listNames(resolved.linearPredictor);
  const varied = predictors.find(({ name }) => usedNames.includes(name)) ?? predictors[0];
  const columns = predictors.map((column) => {
    const sorted = column.values.toSorted();
    const [min, median, max] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)!];
    const values = Float64Array.from({ length: GRID_POINT_COUNT }, (_, index) =>
      column === varied ? min + ((max - min) * index) / (GRID_POINT_COUNT - 1) : median,
    );
    return { ...column, values };
  });
  const grid = { ...sample, columns, rowCount: GRID_POINT_COUNT };
  return {
    predictor: varied.name,
    response: resolved.response,
    heldValues: columns
      .filter(({ name }) => name !== varied.name && usedNames.includes(name))
      .map(({ name, values }) => ({ name, value: values[0] })),
    grid,
    x: columns[predictors.indexOf(varied)].values,
    means: computeTrueMeans(resolved, grid),
  };
}
