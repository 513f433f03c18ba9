/** Averages over the rows of how the means change with a predictor, and the gradients of those averages. */
import type { TaskContext } from '../../base/task-context';
import { createRowReader, type RowBlock } from '../../design/blocks/row-blocks';
import { findColumn, parseColumnValue } from '../../design/columns';
import { createCaseTable } from '../../design/derived-columns';
import { listInputs } from '../../design/design-info';
import type { FittedModel } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import {
  createParameterLayout,
  type LinearPredictor,
  selectCoefficients,
} from '../../model/parameter-layout';
import { addScaled, dot } from '../../numeric/vectors';
import { createMeanFunction, type MeanFunction } from './mean-function';

/** A change of one predictor in every row. */
export interface PredictorChange {
  name: string;
  variable: number;
  /** The two values at which to predict, given the row's own. A category's are indices into its levels. */
  getEnds(value: number): [from: number, to: number];
  isSlope: boolean;
}

export interface AverageChange {
  estimate: number;
  /** By the coefficients of the basis. */
  gradient: Float64Array;
}

type TermValues = Pick<RowBlock, 'terms' | 'offset'>;

/** Some rows as they are. */
interface Chunk extends TermValues {
  /** For each predictor; a category's are indices into its levels. */
  values: Float64Array[];
  /** Each row's fraction of the total weight. */
  fractions: Float64Array;
  /** For each linear predictor. */
  etas: Float64Array[];
}

const CHUNK_ROWS = 4096;

class ChangeAverager {
  private readonly predictors: LinearPredictor[];
  private readonly coefficients: Float64Array[];
  private readonly meanFunction: MeanFunction;
  private readonly allTerms: number[];

  constructor(private readonly model: FittedModel) {
    this.predictors = createParameterLayout(model.recipe).predictors;
    this.coefficients = this.predictors.map((predictor) =>
      selectCoefficients(predictor, model.basis.coefficients),
    );
    this.meanFunction = createMeanFunction(model.recipe);
    this.allTerms = [...model.recipe.terms.keys()];
  }

  createTotals(): AverageChange[] {
    return this.meanFunction.names.map(() => ({
      estimate: 0,
      gradient: new Float64Array(this.model.theta.length),
    }));
  }

  createChunk(values: Float64Array[], fractions: Float64Array): Chunk {
    const termValues = this.evaluateTerms(this.allTerms, values);
    return { ...termValues, values, fractions, etas: this.computeEtas(this.allTerms, termValues) };
  }

  /** Only the terms that read the predictor are evaluated again. */
  addChange(totals: AverageChange[], chunk: Chunk, { variable, getEnds, isSlope }: PredictorChange): void {
    const { recipe } = this.model;
    const affected = this.allTerms.filter((term) =>
      listInputs(
        recipe,
        recipe.terms[term].factors.map((factor) => factor.variable),
      ).includes(variable),
    );
    const ends = [0, 1].map((end) => chunk.values[variable].map((value) => getEnds(value)[end]));
    const [before, after] = ends.map((values) =>
      this.evaluateTerms(affected, chunk.values.with(variable, values)),
    );
    const own = { terms: affected.map((term) => chunk.terms[term]), offset: chunk.offset };
    const shifts = this.computeEtas(affected, before, own);
    const changes = this.computeEtas(affected, after, before);
    const scales = isSlope
      ? chunk.fractions.map((fraction, i) => fraction / (ends[1][i] - ends[0][i]))
      : chunk.fractions;
    const etasBefore = chunk.etas.map((eta, k) => addScaled(eta, 1, shifts[k]));
    const [from, to] = [etasBefore, etasBefore.map((eta, k) => addScaled(eta, 1, changes[k]))].map((etas) =>
      this.evaluateMeans(etas, scales),
    );

    totals.forEach((total, mean) => {
      if (!isSlope) total.estimate += dot(scales, addScaled(to.means[mean], -1, from.means[mean]));
      this.predictors.forEach(({ indices, signs }, k) => {
        const [slopesFrom, slopesTo] = [from, to].map(
          ({ slopes }) => slopes[mean * this.predictors.length + k],
        );
        // The trapezium rule avoids the cancellation in the difference of two nearly equal means.
        if (isSlope) total.estimate += (dot(slopesFrom, changes[k]) + dot(slopesTo, changes[k])) / 2;
        const slopeChanges = addScaled(slopesTo, -1, slopesFrom);
        for (const term of this.allTerms) {
          const position = affected.indexOf(term);
          const change =
            position < 0
              ? dot(slopeChanges, chunk.terms[term])
              : dot(slopeChanges, before.terms[position]) +
                dot(slopesTo, addScaled(after.terms[position], -1, before.terms[position]));
          total.gradient[indices[term]] += signs[term] * change;
        }
      });
    });
  }

  /** In the model's basis. */
  private evaluateTerms(terms: number[], values: Float64Array[]): TermValues {
    const { recipe: full, basis } = this.model;
    const spec = { ...full.spec, intercept: full.spec.intercept && terms[0] === 0 };
    const recipe = { ...full, spec, terms: terms.map((term) => full.terms[term]) };
    const rowCount = values[0].length;
    const table = createCaseTable(recipe, values, rowCount);
    return createRowReader(
      { recipe, table, rows: null, rowCount, outcome: null },
      rowCount,
      basis,
    )(0, rowCount);
  }

  /** The part of each linear predictor that `terms` and the offset give, less the same at `origin`. */
  private computeEtas(
    terms: number[],
    { terms: columns, offset }: TermValues,
    origin?: TermValues,
  ): Float64Array[] {
    const subtract = (values: Float64Array, other?: Float64Array | null): Float64Array =>
      other ? addScaled(values, -1, other) : values;
    return this.coefficients.map((coefficients) =>
      terms.reduce(
        (eta, term, position) =>
          addScaled(eta, coefficients[term], subtract(columns[position], origin?.terms[position])),
        offset ? subtract(offset, origin?.offset) : new Float64Array(columns[0].length),
      ),
    );
  }

  /** For each mean its values, and by each linear predictor in turn, its derivatives times `scales`. */
  private evaluateMeans(
    etas: Float64Array[],
    scales: Float64Array,
  ): Record<'means' | 'slopes', Float64Array[]> {
    const meanCount = this.meanFunction.names.length;
    const [eta, mean, jacobian] = [etas.length, meanCount, meanCount * etas.length].map(
      (size) => new Float64Array(size),
    );
    const [means, slopes] = [mean, jacobian].map((row) =>
      Array.from(row, () => new Float64Array(scales.length)),
    );
    for (let i = 0; i < scales.length; i++) {
      for (let k = 0; k < eta.length; k++) eta[k] = etas[k][i];
      this.meanFunction.evaluate(eta, mean, jacobian);
      for (let k = 0; k < mean.length; k++) means[k][i] = mean[k];
      for (let k = 0; k < jacobian.length; k++) slopes[k][i] = scales[i] * jacobian[k];
    }
    return { means, slopes };
  }
}

/** For each of `changes`, an average for each of the model's means. */
export async function averageChanges(
  { table, rows, rowCount, source, sums }: Design,
  model: FittedModel,
  changes: PredictorChange[],
  context: TaskContext,
): Promise<AverageChange[][]> {
  const averager = new ChangeAverager(model);
  const totals = changes.map(() => averager.createTotals());
  const readers = model.recipe.variables.map(({ column: name, levels }) => {
    const column = findColumn(table, name);
    const indices = new Map(levels?.map((level, index) => [parseColumnValue(column, level), index]));
    return (row: number): number => (levels ? indices.get(column.values[row])! : column.values[row]);
  });
  // The weights of a continuous response are precisions. Those of any other repeat its rows.
  const getFraction = (row: number): number =>
    model.recipe.responseKind === 'continuous'
      ? 1 / rowCount
      : ((source.outcome!.weights?.[row] ?? 1) * (source.outcome!.trials?.[row] ?? 1)) / sums.totalWeight;

  for (let start = 0; start < rowCount && changes.length > 0; start += CHUNK_ROWS) {
    const chunkRows = new Float64Array(Math.min(CHUNK_ROWS, rowCount - start)).map(
      (_, i) => rows?.[start + i] ?? start + i,
    );
    const chunk = averager.createChunk(
      readers.map((read) => chunkRows.map(read)),
      chunkRows.map(getFraction),
    );
    for (const [index, change] of changes.entries()) {
      averager.addChange(totals[index], chunk, change);
      await context.checkpoint('Averaging the effects', start / rowCount);
    }
  }
  return totals;
}
