import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import { limits } from '../../base/limits';
import type { Notice } from '../../base/notice';
import type { Run } from '../../solvers/run';
import type { RunChange, RunSettings } from '../../solvers/run-settings';
import { roundRateDown } from '../../solvers/solver';
import { findViolatedRequirement, solvers } from '../../solvers/solvers';
import { isBatchDescent, LIMIT_TOLERANCE, type ConvergenceAnalysis } from './convergence-analysis';
import { runFixes, type RunFix } from './run-fixes';
import { describeRateAboveLimit, computeRateMarks } from './rate-marks';

/** Above this condition number, conditioning limits the convergence rate more than the choice of α. */
const MAX_CONDITION_NUMBER = 100;
/** A run that converges in fewer steps than this needs no advice. */
const MIN_SLOW_STEP_COUNT = 500;

/** A longer run is offered only up to this many multiplications, which take about a minute. */
const MAX_OFFERED_OPERATION_COUNT = 2e10;

interface Diagnosis {
  reason: string;
  fixes: RunFix[];
}

const roundToTwoDigits = (value: number): number => Number(value.toPrecision(2));
const formatApproximate = (value: number): string =>
  value < 1e9 ? formatCount(roundToTwoDigits(value)) : formatNumber(value, 1);
const getConditionNumber = ({ atOptimum }: ConvergenceAnalysis): number =>
  atOptimum.largest / atOptimum.smallest;

const listScalingFixes = ({ scale }: RunSettings, analysis: ConvergenceAnalysis): RunFix[] =>
  !scale && getConditionNumber(analysis) > MAX_CONDITION_NUMBER ? [runFixes.scale] : [];

/** A near-optimal α, far enough below the stability limit to damp oscillation. Null where the curvature is unbounded. */
function computeRecommendedRate({ bound, atOptimum, loss }: ConvergenceAnalysis): number | null {
  if (loss.curvatureBound === undefined) return null;
  return roundRateDown(Math.min(1.5 / bound.largest, 2 / (atOptimum.largest + atOptimum.smallest)));
}

function createLowerRateFix(settings: RunSettings, analysis: ConvergenceAnalysis): RunFix {
  const rate = isBatchDescent(settings) ? computeRecommendedRate(analysis) : null;
  return rate ? runFixes.setRate(rate) : runFixes.automaticRate;
}

function diagnoseLargeRate({ settings }: Run, analysis: ConvergenceAnalysis): Diagnosis {
  const { bound, loss, limitRatio } = analysis;
  const { limit } = computeRateMarks(settings, bound, loss);
  const learningRate = settings.learningRate!;
  const rate = `α = ${formatNumber(learningRate)}`;
  let reason = `${rate} is too large: the steps overshoot the minimum.`;
  // Soft thresholding can keep an unstable run bounded, so under the lasso the overshoot need not grow.
  const isQuadratic = loss.isQuadratic && !analysis.cost.hasL1Penalty;
  if (isQuadratic && Math.abs((limitRatio ?? 0) - 1) <= LIMIT_TOLERANCE) {
    reason = `${rate} is exactly the stability limit, so each step overshoots the valley by as much as the last, and the run never settles.`;
  } else if (limit !== null && learningRate > limit) {
    reason = isQuadratic
      ? `${describeRateAboveLimit(learningRate, limit, 'stability limit')}, so each step overshoots the valley by more than the last.`
      : `${describeRateAboveLimit(learningRate, limit, 'safe bound')}, so the steps leap across the valley instead of settling in it.`;
  } else if (limit !== null && solvers[settings.solver].uses.includes('batchSize')) {
    reason = `${rate} would suit all the rows at once, but a small batch can be far steeper, and its steps overshoot.`;
  }
  return { reason, fixes: [createLowerRateFix(settings, analysis), ...listScalingFixes(settings, analysis)] };
}

function diagnoseOscillation({ settings }: Run, analysis: ConvergenceAnalysis): Diagnosis | null {
  const { bound, atOptimum, loss, hasCostIncreased, limitRatio } = analysis;
  if (!isBatchDescent(settings) || (limitRatio! < 0.85 && !hasCostIncreased)) return null;
  // On an ill-conditioned cost even the optimal α oscillates, and a smaller one would only be slower.
  const isTooLarge =
    hasCostIncreased || settings.learningRate! > 2 / (atOptimum.largest + atOptimum.smallest);
  const { limit } = computeRateMarks(settings, bound, loss);
  const limitDescription =
    loss.isQuadratic && !analysis.cost.hasL1Penalty
      ? 'close to the stability limit'
      : 'large beside the safe bound';
  const size =
    limit === null ? 'large for the curvature of the cost' : `${limitDescription} of ${formatNumber(limit)}`;
  return {
    reason: `It zigzags: α is ${size}, so steps overshoot the valley floor.`,
    fixes: [
      ...listScalingFixes(settings, analysis),
      isTooLarge ? createLowerRateFix(settings, analysis) : runFixes.useMomentum,
    ],
  };
}

function diagnoseUnderdamping(
  { settings, status }: Run,
  { atOptimum }: ConvergenceAnalysis,
): Diagnosis | null {
  const { momentum = 0, learningRate = 0 } = settings;
  // The β at which the direction of least curvature is critically damped.
  const criticalMomentum = Number(
    (Math.max(0, 1 - Math.sqrt(learningRate * atOptimum.smallest)) ** 2).toFixed(2),
  );
  const staysStable = learningRate * atOptimum.largest < 1.9 * (1 + criticalMomentum);
  if (status === 'converged' || momentum < criticalMomentum + 0.03 || !staysStable) return null;
  return {
    reason: `It swings past the optimum and back: β = ${momentum} keeps more speed than this bowl needs.`,
    fixes: [runFixes.setMomentum(criticalMomentum)],
  };
}

function diagnoseAdaptiveOscillation({ settings, status, trace }: Run): Diagnosis | null {
  const finalCosts = trace.costs.subarray(Math.floor(0.75 * trace.costs.length));
  const isOscillating =
    finalCosts.length > 500 && finalCosts.some((cost, i) => cost > finalCosts[i - 1] * (1 + 1e-9));
  if (!solvers[settings.solver].isAdaptive || status === 'converged' || !isOscillating) return null;
  const reason =
    'It hovers: Adam lengthens its steps as the gradient fades, so with a fixed α it may never settle.';
  return { reason, fixes: [runFixes.useMomentum, runFixes.newton] };
}

function diagnoseSlowConvergence(
  { settings, iterations }: Run,
  analysis: ConvergenceAnalysis,
): Diagnosis | null {
  if (iterations + (analysis.stepsNeeded ?? 0) < MIN_SLOW_STEP_COUNT) return null;
  const { isAdaptive, uses } = solvers[settings.solver];
  // The curvature bound is for the full batch, and does not apply to a mini-batch or to Adam's α.
  const recommendedRate = isAdaptive || uses.includes('batchSize') ? null : computeRecommendedRate(analysis);
  const condition = getConditionNumber(analysis);
  const scalingFixes = listScalingFixes(settings, analysis);
  if (recommendedRate && settings.learningRate! < recommendedRate / 3) {
    const reason = `It crawls: α could safely be ${formatApproximate(recommendedRate / settings.learningRate!)} times as large.`;
    return { reason, fixes: [runFixes.setRate(recommendedRate), ...scalingFixes] };
  }
  if (condition <= MAX_CONDITION_NUMBER) return null;
  const ratio = `${condition > 1e15 ? 'over ' : ''}${formatApproximate(Math.min(condition, 1e15))}`;
  return {
    reason: `It crawls along a narrow valley: the cost curves ${ratio} times as sharply across it as along it.`,
    fixes: scalingFixes.length ? scalingFixes : [runFixes.newton],
  };
}

function diagnoseRun(run: Run, analysis: ConvergenceAnalysis): Diagnosis | null {
  const { settings, status, stopReason } = run;
  if (status === 'diverged') return diagnoseLargeRate(run, analysis);
  if (stopReason === 'stalled') {
    const reason = 'Rounding hides any further progress from this solver.';
    return {
      reason,
      fixes: !settings.scale
        ? [runFixes.scale]
        : solvers[settings.solver].usesHessian
          ? []
          : [runFixes.newton],
    };
  }
  if (settings.learningRate === undefined) return null;
  if (status !== 'converged' && (analysis.limitRatio ?? 0) >= 1 - LIMIT_TOLERANCE)
    return diagnoseLargeRate(run, analysis);
  if (analysis.hasFixedMiniBatch) {
    const reason = 'Each batch pulls its own way, so θ wanders near the optimum instead of settling on it.';
    return status === 'converged' ? null : { reason, fixes: [runFixes.growBatches] };
  }
  return (
    diagnoseOscillation(run, analysis) ??
    diagnoseUnderdamping(run, analysis) ??
    diagnoseAdaptiveOscillation(run) ??
    diagnoseSlowConvergence(run, analysis)
  );
}

/** The estimated number of remaining steps, with the fix that raises the iteration limit. */
function describeRemainingSteps(
  { iterations }: Run,
  { stepsNeeded, stepOperationCount }: ConvergenceAnalysis,
): Diagnosis | null {
  if (stepsNeeded === null) return null;
  const total = roundToTwoDigits(1.15 * (iterations + stepsNeeded) + 5);
  const count =
    stepsNeeded < 100
      ? formatQuantity(stepsNeeded, 'more step')
      : `${formatApproximate(stepsNeeded)} more steps`;
  return {
    reason: `Converging would take about ${count}.`,
    fixes:
      total <= Math.min(limits.iterations, MAX_OFFERED_OPERATION_COUNT / stepOperationCount)
        ? [runFixes.setIterations(total)]
        : [],
  };
}

const isApplicableFix = ({ change: { run } }: RunFix, { cost }: ConvergenceAnalysis): boolean =>
  !run.solver || !findViolatedRequirement(run.solver, cost);

/** Notices with fixes for a run that diverged, oscillated or was slow. A run that converged quickly gets none. */
export function listRunAdvice(run: Run, analysis: ConvergenceAnalysis): Notice<RunChange>[] {
  if (run.status === 'separated') {
    const message =
      'The data is separated, so the cost keeps falling as θ grows, and no solver can converge.';
    return [{ code: 'run-separated', severity: 'info', message }];
  }
  // With an iteration limit of 0, the user is setting θ manually.
  if (run.stopReason === 'step-limit' && run.iterations === 0) return [];
  const diagnoses = [diagnoseRun(run, analysis), describeRemainingSteps(run, analysis)].filter(
    (diagnosis) => diagnosis !== null,
  );
  if (diagnoses.length === 0 && run.status === 'converged') return [];
  if (diagnoses.length === 0) {
    diagnoses.push(
      run.stopReason === 'step-limit'
        ? { reason: 'It ran out of steps before it arrived.', fixes: [runFixes.untilConverged] }
        : {
            reason: 'At this pace it would not reach the optimum in the steps allowed.',
            fixes: [runFixes.newton],
          },
    );
  }
  const codes = { converged: 'slow-convergence', diverged: 'diverged', 'iteration-limit': 'not-converged' };
  return [
    {
      code: codes[run.status],
      severity: run.status === 'converged' ? 'info' : 'warning',
      message: diagnoses.map((diagnosis) => diagnosis.reason).join(' '),
      fixes: diagnoses
        .flatMap((diagnosis) => diagnosis.fixes)
        .map((fix) => (isApplicableFix(fix, analysis) ? fix : runFixes.newton)),
    },
  ];
}
