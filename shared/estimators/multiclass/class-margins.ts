/** Separation among several classes. See separation/separation.ts: here each row has several margins. */

import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { Block } from '../../design/blocks/block';
import { selectSourceRows } from '../../design/blocks/row-source';
import type { Margin } from '../../families/multiclass/class-loss';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import {
  createParameterLayout,
  selectCoefficients,
  type ParameterLayout,
} from '../../model/parameter-layout';
import { drawStratifiedSample } from '../../numeric/random';
import { addScaled, computeMaxNorm } from '../../numeric/vectors';
import { MARGIN_TOLERANCE } from '../separation/separation';

const LABEL = 'Checking for separation';

/** The margins of every row, as linear functions of the parameters. Row i has the indices from i·width. */
export class ClassMargins {
  readonly width: number;
  private readonly layout: ParameterLayout;
  private readonly marginsByClass: Margin[][];

  constructor(
    private readonly design: Design,
    private readonly context: TaskContext,
  ) {
    const { recipe } = design;
    this.layout = createParameterLayout(recipe);
    const { listMargins } = getFamily(recipe.spec).classLoss!;
    this.marginsByClass = recipe.classLevels!.map((_, y) => listMargins(y, this.layout.predictors.length));
    this.width = Math.max(...this.marginsByClass.map(({ length }) => length));
  }

  /** NaN where a row has fewer than `width` margins. */
  async evaluate(coefficients: Float64Array): Promise<Float64Array> {
    const { source, rowCount } = this.design;
    const { predictors } = this.layout;
    const margins = new Float64Array(rowCount * this.width).fill(NaN);
    const vectors = predictors.map((predictor) => selectCoefficients(predictor, coefficients));
    const block = new Block(source);
    const [beta, eta] = [block.allocate(source.termCount), block.allocateColumns(predictors.length)];
    let index = 0;
    await block.visitAll(this.context, LABEL, () => {
      const columns = vectors.map((vector, k) => {
        block.runtime.write(beta, vector);
        block.combine(eta + k * block.stride, beta);
        return block.view(eta + k * block.stride);
      });
      block.view(block.response).forEach((y, row) => {
        this.marginsByClass[y].forEach(([plus, minus], offset) => {
          margins[index + offset] =
            (plus < 0 ? 0 : columns[plus][row]) - (minus < 0 ? 0 : columns[minus][row]);
        });
        index += this.width;
      });
    });
    return margins;
  }

  /** Adds the gradient of each margin at `indices` to the vector that `getTarget` returns for it. */
  private addGradients(indices: Int32Array, getTarget: (position: number) => Float64Array): void {
    const rows = indices.map((index) => Math.floor(index / this.width));
    const block = new Block(selectSourceRows(this.design.source, rows));
    block.forEach(0, rows.length, (start) => {
      const columns = this.design.recipe.terms.map((_, term) => block.view(block.getSlot(term)));
      block.view(block.response).forEach((y, row) => {
        const target = getTarget(start + row);
        this.marginsByClass[y][indices[start + row] % this.width]?.forEach((k, side) => {
          const predictor = this.layout.predictors[k];
          for (let term = 0; k >= 0 && term < columns.length; term++)
            target[predictor.indices[term]] += (1 - 2 * side) * predictor.signs[term] * columns[term][row];
        });
      });
    });
  }

  /** The gradient of the sum of the margins that are not `isSeparated`. */
  private async sumGradients(isSeparated: Uint8Array): Promise<Float64Array> {
    const total = new Float64Array(this.layout.size);
    await forEachSlice(isSeparated.length, this.context, LABEL, (start, end) => {
      const indices = new Int32Array(end - start).map((_, offset) => start + offset);
      this.addGradients(
        indices.filter((index) => !isSeparated[index]),
        () => total,
      );
    });
    return total;
  }

  /**
   * Maximises objective·(d, t) over ‖d‖∞ ≤ 1, with every margin at least 0 and those `isBounded` at least t. It starts
   * with a sample of the constraints, and adds the most violated ones. Null where the solver fails.
   */
  private async maximise(
    objective: Float64Array,
    isBounded: Uint8Array | null,
  ): Promise<{ direction: Float64Array; margins: Float64Array } | null> {
    const { size } = this.layout;
    const { createLinearProgramme } = await import('../../numeric/linear-programme');
    const programme = await createLinearProgramme(objective);
    const isConstrained = new Uint8Array(this.design.rowCount * this.width);
    try {
      for (let indices = drawStratifiedSample(isConstrained.length, 100 + 4 * size); ;) {
        const constraints = Array.from(indices, () => new Float64Array(size + 1));
        this.addGradients(indices, (position) => constraints[position]);
        programme.addConstraints(
          constraints.flatMap((constraint, position) => {
            const norm = computeMaxNorm(constraint);
            isConstrained[indices[position]] = 1;
            constraint[size] = isBounded?.[indices[position]] ? -1 : 0;
            return norm > 0 ? [constraint.map((entry) => entry / norm)] : [];
          }),
        );
        const solution = await programme.solve(this.context, LABEL);
        if (!solution) return null;
        const direction = solution.slice(0, size);
        const margins = await this.evaluate(direction);
        const slacks = margins.map((margin, index) => margin - (isBounded?.[index] ? solution[size] / 2 : 0));
        const violated: number[] = [];
        slacks.forEach(
          (slack, index) => slack < -MARGIN_TOLERANCE / 100 && !isConstrained[index] && violated.push(index),
        );
        if (violated.length === 0)
          return margins.some((margin) => margin < -MARGIN_TOLERANCE) ? null : { direction, margins };
        indices = Int32Array.from(violated.sort((a, b) => slacks[a] - slacks[b]).slice(0, 24 + size));
      }
    } finally {
      programme.dispose();
    }
  }

  /** A direction that makes as many margins positive as can be and none negative, or null if only 0 does. */
  async findSeparatingDirection(): Promise<Float64Array | null> {
    const { size } = this.layout;
    const isSeparated = new Uint8Array(this.design.rowCount * this.width);
    let total: Float64Array | null = null;
    for (;;) {
      const gradient = await this.sumGradients(isSeparated);
      const norm = Math.max(1, computeMaxNorm(gradient) / 1e6);
      const result = await this.maximise(
        Float64Array.from([...gradient, 0], (entry) => entry / norm),
        null,
      );
      const isNew = (margin: number, index: number): boolean =>
        margin > 10 * MARGIN_TOLERANCE && !isSeparated[index];
      if (!result?.margins.some(isNew)) break;
      result.margins.forEach((margin, index) => isNew(margin, index) && (isSeparated[index] = 1));
      total = total ? addScaled(total, 1, result.direction) : result.direction;
    }
    if (!total) return null;
    // Of the directions that separate these margins, this one has the largest minimum.
    const widest = await this.maximise(new Float64Array(size + 1).fill(1, size), isSeparated);
    return widest?.margins.every((margin, index) => !isSeparated[index] || margin > MARGIN_TOLERANCE)
      ? widest.direction
      : total;
  }
}
