import type { TaskContext } from '../base/task-context';
import type { Objective, CostPoint } from '../objective/objective';
import type { CurvatureRange } from './curvature';
import type { SolverRequirement } from './requirements';
import type { RunSettings, SolverName } from './run-settings';

/** An update rule: it writes the next θ, and the driver evaluates the cost there. */
export type UpdateRule = (point: CostPoint, next: Float64Array) => void;

export interface StepResult {
  point: CostPoint;
  passes: number;
  /** More than 1 where several cheap steps share one evaluation of the cost. */
  steps?: number;
}

/** A step that evaluates the cost for itself. Null where it can find no better point. */
export type SearchStep = (
  point: CostPoint,
  context: TaskContext,
  remainingSteps: number,
) => Promise<StepResult | null>;

export interface Stepper {
  step: { update: UpdateRule } | { search: SearchStep };
  /** The settings that the solver used, given or chosen. */
  settings?: Partial<RunSettings>;
  /** The step limit when no count is given. By default the driver derives it from the convergence rate. */
  automaticSteps?: number;
  /** The convergence rate is not estimated before this many steps. */
  warmUpSteps?: number;
}

export type TunableSetting = 'learningRate' | 'iterations' | 'start' | 'momentum' | 'batchSize' | 'seed';

export interface Solver {
  label: string;
  /** One word, for a legend. */
  shortLabel: string;
  /** The settings that it reads, besides `scale`. */
  uses: readonly TunableSetting[];
  /** The conditions on the cost under which it applies. */
  requirements?: SolverRequirement[];
  /** Whether it minimises a cost with `l1Weights`. */
  handlesL1Penalty?: boolean;
  /** Whether a step changes one θⱼ only. */
  isCoordinateWise?: boolean;
  /** The solver that it adapts to other costs. A race omits it where that solver applies. */
  variantOf?: SolverName;
  /** Whether a step that leaves θ as it was proves that every later one would too. */
  isMemoryless?: boolean;
  /** Whether a step is −α times a gradient, of all the rows or of a batch. */
  followsGradient?: boolean;
  /** Whether it normalises the gradient, so that α is a distance in θ. */
  isAdaptive?: boolean;
  /** Whether it keeps an equation's parameters within their bounds. */
  keepsBounds?: boolean;
  /** Whether it solves with the exact Hessian. */
  usesHessian?: boolean;
  /** The α beyond which it diverges on a quadratic cost of this curvature. */
  computeStabilityLimit?(curvature: CurvatureRange, settings: RunSettings): number;
  /** The α with which it converges soonest on such a cost. */
  computeFastestRate?(curvature: CurvatureRange, settings: RunSettings): number;
  /** −ln of the error's contraction factor per step, along an eigenvector with this eigenvalue. */
  computeConvergenceRate?(eigenvalue: number, settings: RunSettings): number;
  createStepper(
    objective: Objective,
    settings: RunSettings,
    start: CostPoint,
    context: TaskContext,
  ): Promise<Stepper>;
}

/** Down to two significant figures, so that an automatic α can be read, typed and repeated. */
export function roundRateDown(rate: number): number {
  const [mantissa, exponent] = rate.toExponential(8).split('e');
  return Number(`${mantissa.slice(0, 3)}e${exponent}`);
}
