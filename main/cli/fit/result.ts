import type { Inference } from '#shared/analysis/inference/inference';
import type { RunSummary } from '#shared/analysis/run/summary';
import { formatList } from '#shared/base/format';
import type { Notice } from '#shared/base/notice';
import type { OptionalRunRequest } from '#shared/engine/queries/export/script';
import { getFitSummary } from '#shared/engine/queries/fit';
import { getInference } from '#shared/engine/queries/statistics/inference';
import type { RunRequest } from '#shared/engine/requests';
import { getBestFit } from '#shared/engine/results/fit';
import type { FitSummary } from '#shared/estimators/fitted-model/fit-summary';
import { hasQuadraticPenalty } from '#shared/penalties/registry';
import type { Assessment } from './assessment';
import { createSettingsFromFlags } from './model-from-flags';
import { valueOptions } from '../options/fixes';
import { session, context } from '../engine';
import type { FitFlags } from '../options/fit';
import { createStatisticsSettings } from '../options/statistics';
import { assessParameters } from './equation';
import type { TestSetRequest } from '#shared/engine/results/test-set';

/** What `fit` reports: the best fit, or where a run ended. Only a converged one has the model's statistics. */
export interface FitResult {
  best: FitSummary;
  run: RunSummary | null;
  status: RunSummary['status'];
  iterations: number;
  cost: number;
  theta: number[];
  /** θ of the scaled terms, where a solver or a penalty saw them. */
  scaledTheta: number[] | null;
  /** ∇J where a run ended, as its solver saw it. */
  gradient: number[] | null;
  inference: Inference;
  assessments: Assessment[];
  notices: Notice[];
}

function omitStatistics(fullInference: Inference): Inference {
  const nullifyFields = <Fields extends object>(fields: Fields): Fields =>
    Object.fromEntries(Object.keys(fields).map((name) => [name, null])) as Fields;
  const terms = fullInference.terms.map((term) => ({
    ...nullifyFields(term),
    name: term.name,
    label: term.label,
    class: term.class,
    estimate: term.estimate,
  }));
  return {
    ...fullInference,
    terms,
    statistics: nullifyFields(fullInference.statistics),
    measures: [],
    caveat: null,
  };
}

/** A warning that lists the options in `flags` that the solver ignores, if there are any. */
function warnOfUnusedOptions(flags: FitFlags, usedSettings: string[]): Notice[] {
  const { solver = 'auto' } = flags;
  const needed = [
    'scale',
    ...usedSettings,
    ...(flags.folds === undefined && typeof flags.lasso !== 'string' && flags.intervals !== 'bootstrap'
      ? []
      : ['seed']),
  ];
  const unused = Object.entries(createSettingsFromFlags(flags))
    .filter(([setting, value]) => value !== undefined && !needed.includes(setting))
    .map(([setting]) => valueOptions[setting as keyof typeof valueOptions]);
  if (unused.length === 0) return [];
  const suggestedSolver =
    flags.beta !== undefined
      ? 'momentum'
      : (flags.batchSize ?? flags.seed ?? flags.decay) !== undefined
        ? 'sgd'
        : 'gradient';
  const subject = solver === 'auto' ? 'The best fit' : `The ${solver} solver`;
  const fixes = [{ label: 'Use a solver that does', change: { run: { solver: suggestedSolver } } }];
  return [
    {
      code: 'unused-option',
      severity: 'warning',
      message: `${subject} makes no use of ${formatList(unused, 'or')}.`,
      fixes,
    },
  ];
}

async function reportRun(
  request: RunRequest,
  flags: FitFlags,
): Promise<Pick<FitResult, 'run' | 'gradient' | 'notices'>> {
  const { getRunSummary } = await import('#shared/engine/queries/run/runs');
  const { getRun } = await import('#shared/engine/results/run');
  const { solvers } = await import('#shared/solvers/solvers');
  const { solver, learningRate } = request.run;
  const { uses } = solvers[solver];
  const usedSettings = [...uses, ...(uses.includes('batchSize') && learningRate ? ['decay'] : [])];
  const run = await getRunSummary(session, request, context);
  const { trace } = await getRun(session, request, context);
  return {
    run,
    gradient: [...trace.gradients.slice(-trace.size)],
    notices: [...run.notices, ...warnOfUnusedOptions(flags, usedSettings)],
  };
}

export async function computeFitResult(
  { testSources, ...request }: OptionalRunRequest & TestSetRequest,
  flags: FitFlags,
): Promise<FitResult> {
  const best = await getFitSummary(session, request, context);
  const { run, gradient, notices } = request.run
    ? await reportRun({ ...request, run: request.run }, flags)
    : { run: null, gradient: null, notices: warnOfUnusedOptions(flags, []) };
  const { status, iterations, cost, theta } = run ?? (await getBestFit(session, request, context));
  const fullInference = await getInference(
    session,
    { ...request, ...createStatisticsSettings(flags) },
    context,
  );
  const isScaledPenalised = hasQuadraticPenalty(request.model) && request.model.ridgeOnScaled;
  const isAssessed = [
    flags.classify,
    flags.threshold,
    flags.folds,
    flags.anova,
    flags.contrast,
    flags.effects,
    testSources,
    best.testSet,
  ].some((option) => option !== undefined);
  return {
    ...{ best, run, status, iterations, cost, theta, gradient },
    scaledTheta: run ? run.scaledTheta : isScaledPenalised ? best.scaledTheta : null,
    inference:
      status === 'converged' && !run?.isAtOtherMinimum
        ? fullInference
        : {
            ...omitStatistics(fullInference),
            ...(!run && { terms: fullInference.terms }),
          },
    assessments: [
      ...(best.responseKind === 'ordinal'
        ? [
            await (
              await import('./class-assessment')
            ).assessProportionalOdds({ data: request.data, model: request.model }),
          ]
        : []),
      ...(request.model.equation ? [await assessParameters(request, flags)] : []),
      ...(isAssessed
        ? await (await import('./assessment')).assessFit({ ...request, testSources }, flags)
        : []),
    ],
    notices: [...best.notices, ...notices],
  };
}

/** Aligns `values`, one per element of θ, with the rows of the coefficient table. A redundant term gets null. */
export function alignWithTerms({ inference }: FitResult, values: number[]): (number | null)[] {
  let nextIndex = 0;
  return inference.terms.map(({ estimate }) => (estimate === null ? null : values[nextIndex++]));
}
