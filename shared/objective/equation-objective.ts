/** J = Σ w·(y − f(θ))² / 2m for an equation. A scaled θⱼ is θⱼ times the size of ∂f/∂θⱼ at the best fit. */
import type { TaskContext } from '../base/task-context';
import { createResidualProblem, listDerivatives, MAX_DIRECT_ROW_COUNT } from '../equation/residuals';
import { ResidualSums } from '../equation/row-sums';
import {
  clampToBounds,
  computeGaussNewtonStep,
  type Linearisation,
  type ResidualProblem,
} from '../equation/trust-region';
import type { Design } from '../model/design';
import { Cholesky } from '../numeric/cholesky';
import { toDoubleDoubleArray } from '../numeric/double-double';
import { getColumns } from '../numeric/triangular-factor';
import { createDenseOperator } from '../numeric/symmetric-operator';
import { dot } from '../numeric/vectors';
import { differentiate } from '../table/expressions/differentiate';
import type { Objective } from './objective';

/** A parameter without a start begins this fraction of its radius from the best fit. */
const START_DISPLACEMENT = 0.3;

/** JᵀJ / m. */
function computeGram({ triangle, theta }: Linearisation, rowCount: number): Float64Array {
  const [columns, size] = [getColumns(triangle), theta.length];
  return new Float64Array(size * size).map(
    (_, k) => dot(columns[Math.floor(k / size)], columns[k % size]) / rowCount,
  );
}

/** Twice the change of each parameter that would move the curve by the response's spread, or its size if that is less. */
export function computeParameterRadii({ equation, scaling, sums, rowCount }: Design): number[] {
  const { best, roles } = equation!;
  const spread = Math.sqrt((sums.response.centred || sums.response.squares) / rowCount);
  return scaling.scales.map((scale, j) =>
    Math.min(
      (2 * spread) / scale,
      roles[j].isLinear || roles[j].isPhase ? Infinity : Math.abs(best.theta[j]) || roles[j].scale,
    ),
  );
}

/** The user's starts. The others are displaced from the best fit, by less while the equation is undefined there. */
async function findDefaultStart(design: Design, problem: ResidualProblem): Promise<Float64Array> {
  const { data, best } = design.equation!;
  const radii = computeParameterRadii(design);
  for (let fraction = START_DISPLACEMENT; ; fraction /= 2) {
    const displaced = best.theta.map(
      (value, j) =>
        data.equation.parameters[j].start ?? value - (Math.sign(value) || 1) * fraction * radii[j],
    );
    const theta = clampToBounds(problem, displaced);
    if (fraction < 1e-3 || (await problem.linearise(theta)).squares < Infinity) return theta;
  }
}

export async function createEquationObjective(
  design: Design,
  scale: boolean,
  context: TaskContext,
): Promise<Objective> {
  const { rowCount, sums, rows: designRows } = design;
  const { data, best } = design.equation!;
  const { parameters } = data.equation;
  const size = parameters.length;
  const scales = Float64Array.from(design.scaling.scales, (value) => (scale ? value : 1));
  const toDataUnits = (theta: ArrayLike<number>): Float64Array => scales.map((value, j) => theta[j] / value);
  const fromDataUnits = (theta: ArrayLike<number>): Float64Array =>
    scales.map((value, j) => theta[j] * value);
  const derivatives = listDerivatives(data.equation);
  const gradientSums = new ResidualSums(data, derivatives);
  let curvatureSums: ResidualSums | undefined;

  function createProblem(context: TaskContext): ResidualProblem {
    const problem = createResidualProblem(data, context);
    return {
      ...problem,
      lower: fromDataUnits(problem.lower),
      upper: fromDataUnits(problem.upper),
      async linearise(theta) {
        const { triangle, squares } = await problem.linearise(toDataUnits(theta));
        return {
          theta,
          squares,
          triangle: triangle.map((value, k) => value / (scales[k % (size + 1)] ?? 1)),
        };
      },
    };
  }

  function readSums(totals: Float64Array, gradient: Float64Array, count = rowCount): number {
    for (let j = 0; j < size; j++) gradient[j] = -totals[j + 1] / scales[j] / count;
    return totals[0] / (2 * count);
  }

  /** JᵀJ − Σ w·r·∇²f, over m. */
  async function computeHessian(theta: Float64Array, context: TaskContext): Promise<Float64Array> {
    curvatureSums ??= new ResidualSums(
      data,
      derivatives.flatMap((derivative, j) =>
        parameters.slice(0, j + 1).map(({ name }) => differentiate(derivative, name)),
      ),
    );
    const totals = await curvatureSums.computeInSlices(toDataUnits(theta), context);
    return computeGram(await createProblem(context).linearise(theta), rowCount).map((value, k) => {
      const [i, j] = [k % size, Math.floor(k / size)].sort((a, b) => a - b);
      return value - totals[1 + (j * (j + 1)) / 2 + i] / scales[i] / scales[j] / rowCount;
    });
  }

  const start = await findDefaultStart(design, createResidualProblem(data, context));
  const problem = createProblem(context);
  const [atStart, atBest] = [
    await problem.linearise(fromDataUnits(start)),
    await problem.linearise(fromDataUnits(best.theta)),
  ];
  const startGram = computeGram(atStart, rowCount);
  const bound = computeGram(atBest, rowCount).map(
    (value, k) => value + (startGram[k] || 0) + (k % (size + 1) || value ? 0 : 1e-300),
  );
  const hasBounds = parameters.some(({ lower, upper }) => (lower ?? upper) !== undefined);
  return {
    isQuadratic: false,
    isEquation: true,
    isCurvatureEstimated: true,
    hasBounds,
    size,
    rowCount,
    evaluationFlopCount: 5 * (rowCount + 50) * gradientSums.stepCount,
    nullCost: sums.response.centred / (2 * rowCount),
    defaultStart: fromDataUnits(start),
    residuals: { createProblem },
    evaluateInto:
      rowCount <= MAX_DIRECT_ROW_COUNT
        ? (theta, gradient) => readSums(gradientSums.compute(toDataUnits(theta)), gradient)
        : undefined,
    async evaluate(theta, context) {
      const gradient = new Float64Array(size);
      return {
        theta,
        gradient,
        cost: readSums(await gradientSums.computeInSlices(toDataUnits(theta), context), gradient),
      };
    },
    computeHessian,
    /** Null where the Hessian is not positive definite, since the step may then lead to a saddle or a maximum. */
    async computeNewtonStep({ theta, gradient }, context) {
      if (hasBounds || !design.equation!.isRegular) {
        const problem = createProblem(context);
        return computeGaussNewtonStep(problem, await problem.linearise(theta)).map((value) => -value);
      }
      const factor = new Cholesky(toDoubleDoubleArray(await computeHessian(theta, context)), size, true);
      for (let j = 0; j < size; j++) {
        const projection = factor.project(j);
        if (!(projection.residual.high > 0)) return null;
        factor.keep(projection);
      }
      return factor.solve(gradient);
    },
    curvatureBound: createDenseOperator(() => bound, size),
    // An estimate: a few times the mean of the rows' squared norms.
    computeRowCurvatureBound: async () => 4 * scales.reduce((sum, _, j) => sum + bound[j * (size + 1)], 0),
    computeBatchGradient(theta, rows) {
      const gradient = new Float64Array(size);
      const tableRows = designRows ? rows.map((row) => designRows[row]) : rows;
      readSums(gradientSums.compute(toDataUnits(theta), tableRows), gradient, rows.length);
      return gradient;
    },
    toDataUnits,
    fromDataUnits,
  };
}
