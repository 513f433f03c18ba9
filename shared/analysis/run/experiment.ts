import { formatNumber } from '../../base/format';
import type { RunSettings } from '../../solvers/run-settings';
import { roundRateDown } from '../../solvers/solver';
import { isBatchDescent } from './convergence-analysis';
import type { RunSummary } from './summary';
import type { CostProperties } from '../../solvers/requirements';
import { selectApplicableSolver, solvers } from '../../solvers/solvers';

export interface Experiment {
  question: string;
  label: string;
  change: Partial<RunSettings>;
}

/** One change of settings to suggest after a run that converged. */
export function suggestExperiment({ settings, curvature }: RunSummary, cost: CostProperties): Experiment {
  if (!isBatchDescent(settings)) {
    const solver = selectApplicableSolver('gradient', cost);
    const change = { solver, learningRate: undefined, iterations: undefined };
    return {
      question: 'How would plain descent fare?',
      label: `Use ${solvers[solver].label.toLowerCase()}`,
      change,
    };
  }
  if (settings.scale) {
    const change = { scale: false, learningRate: undefined };
    return { question: 'What does scaling do for it?', label: 'Run it unscaled', change };
  }
  const learningRate = roundRateDown((cost.isQuadratic && !cost.hasL1Penalty ? 2.3 : 40) / curvature.largest);
  return {
    question: 'What if the steps were too long?',
    label: `Try α = ${formatNumber(learningRate)}`,
    change: { learningRate },
  };
}
