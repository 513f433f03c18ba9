/** Features that are one control or card, and so are in no registry. Choosing one shows it and gives it the focus. */
import { getFamily, getLink, isLeastSquares } from '#shared/families/registry';
import { getPenalty } from '#shared/penalties/registry';
import type { TunableSetting } from '#shared/solvers/solver';
import { solvers } from '#shared/solvers/solvers';
import { panelTab } from '../classroom/panel-state';
import { model } from '../sidebar/model-selection';
import { showRunControls } from '../state/overview-layout';
import { showView, workspace } from '../state/workspace/workspace';
import { dataPage } from '../views/data/data-page';
import { showStatisticsSection } from '../views/statistics/sections';
import { type PaletteEntry, requireWorkspace } from './palette-entry';
import { revealFeature } from './reveal-control';

interface Control extends Pick<PaletteEntry, 'label' | 'keywords' | 'getUnavailableReason'> {
  /** The accessible names of the popovers that hold it, and then its own. By default just `label`. */
  getPath?(): string[];
}

const checkEquation = (): string | false => !!model.value.equation && 'It does not apply to an equation.';
const checkLeastSquares = (): string | false => !isLeastSquares(model.value) && 'It needs a linear model.';
const checkPredictor = (): string | false =>
  checkEquation() || (model.value.predictors.length === 0 && 'Choose a predictor first.');

const createSettingCheck = (setting: TunableSetting) => (): string | false => {
  const { uses, label } = solvers[workspace.value.run.solver];
  return !uses.includes(setting) && `${label} has no such setting.`;
};

const createModelOption = (
  label: string,
  keywords: string,
  getUnavailableReason?: () => string | false,
): Control => ({
  label,
  keywords,
  getUnavailableReason,
  getPath: () => ['More options', label],
});

const createPredictorOption = (label: string, keywords: string): Control => ({
  label,
  keywords,
  getUnavailableReason: checkPredictor,
  getPath: () => [`Options for ${model.value.predictors[0].column}`],
});

const locations: { group: string; show?(): void; controls: Control[] }[] = [
  {
    group: 'Model',
    controls: [
      {
        label: 'Response',
        keywords: 'dependent variable, outcome, target',
        getUnavailableReason: checkEquation,
        getPath: () => ['Predict'],
      },
      {
        label: 'Predictors',
        keywords: 'independent variables, features, covariates',
        getUnavailableReason: checkEquation,
      },
      { label: 'Degree', keywords: 'polynomial, quadratic, cubic', getUnavailableReason: checkEquation },
      createPredictorOption('Interactions', 'product term, moderation, effect modification'),
      createPredictorOption('Splines', 'natural spline, B-spline, nonlinear term'),
      createPredictorOption('Transform a predictor', 'log, square root'),
      createPredictorOption('Categories and reference level', 'factor, categorical, dummy, baseline'),
      createModelOption('Intercept', 'constant, through the origin', checkEquation),
      createModelOption(
        'Response transform',
        'log y, square root',
        () => checkEquation() || checkLeastSquares(),
      ),
      createModelOption('Row weights', 'weighted least squares, WLS'),
      createModelOption('Error bars (σ)', 'uncertainties, known errors, chi-squared fit', checkLeastSquares),
      createModelOption('Out of trials', 'proportions, grouped binomial, successes', checkEquation),
      {
        label: 'Offset or exposure',
        keywords: 'offset, exposure, person-years, rate',
        getUnavailableReason: () =>
          checkEquation() ||
          (!!getFamily(model.value).classLoss && 'A model of several classes takes no offset.'),
        getPath: () => [
          'Other kinds of model',
          getLink(model.value).invert(1) === Math.E ? 'Exposure' : 'Offset',
        ],
      },
      {
        label: 'Estimate the dispersion',
        keywords: 'quasi-Poisson, quasipoisson, quasi-binomial, overdispersion',
        getUnavailableReason: () =>
          !getFamily(model.value).mayBeOverdispersed && 'It needs a Poisson or logistic model.',
        getPath: () => ['Other kinds of model', 'Estimate the dispersion'],
      },
    ],
  },
  {
    group: 'Run',
    show: showRunControls,
    controls: [
      {
        label: 'Learning rate',
        keywords: 'α, step size',
        getUnavailableReason: createSettingCheck('learningRate'),
      },
      {
        label: 'Steps',
        keywords: 'iterations, epochs',
        getUnavailableReason: createSettingCheck('iterations'),
      },
      {
        label: 'Start',
        keywords: 'initial θ, starting values',
        getUnavailableReason: createSettingCheck('start'),
      },
      { label: 'Scale features', keywords: 'standardise, normalise, feature scaling, z-score' },
      { label: 'Pin this run', keywords: 'compare runs', getPath: () => ['Pinned runs'] },
    ],
  },
  {
    group: 'Optimiser',
    show: () => showView('optimiser'),
    controls: [
      { label: 'Landscape', keywords: 'contour plot, surface, 3D, cost function' },
      { label: 'Timeline', keywords: 'play, animation, animate' },
      { label: 'Raw beside scaled', keywords: 'conditioning' },
    ],
  },
  {
    group: 'Overview',
    show: () => showView('overview'),
    controls: [
      { label: 'Bands', keywords: 'confidence band, prediction band' },
      { label: 'Edit points', keywords: 'drag points, add points' },
    ],
  },
  {
    group: 'Data',
    show: () => ((dataPage.value = 'table'), showView('data')),
    controls: [
      {
        label: 'Label, order or merge levels',
        keywords: 'recode, relevel, value labels',
        getPath: () => ['Column'],
      },
    ],
  },
  {
    group: 'Statistics › Coefficients',
    show: () => showStatisticsSection('coefficients'),
    controls: [
      {
        label: 'Robust errors (HC3)',
        keywords: 'robust standard errors, sandwich, White, heteroscedasticity, heteroskedasticity',
        getUnavailableReason: () => !!getPenalty(model.value) && 'A penalised fit has no robust errors.',
      },
      {
        label: 'Confidence level',
        keywords: 'significance level, 99%, 90%',
        getPath: () => ['Intervals', 'Level (%)'],
      },
    ],
  },
  {
    group: 'Statistics › Tests',
    show: () => showStatisticsSection('tests'),
    controls: [
      {
        label: 'Tests of the terms',
        keywords: 'ANOVA, ANCOVA, F test, type II, analysis of deviance',
        getUnavailableReason: checkEquation,
      },
      { label: 'Average marginal effects', keywords: 'AME, margins' },
      { label: 'Contrasts', keywords: 'linear combination, Wald test, lincom' },
    ],
  },
  {
    group: 'Statistics › Diagnostics',
    show: () => showStatisticsSection('diagnostics'),
    controls: [{ label: 'Collinearity', keywords: 'VIF, variance inflation, multicollinearity' }],
  },
  {
    group: 'Statistics › Compare',
    show: () => showStatisticsSection('compare'),
    controls: [
      {
        label: 'Selection of terms',
        keywords: 'stepwise, forward, backward, best subsets, variable selection',
      },
    ],
  },
  {
    group: 'Lesson',
    show: () => (panelTab.value = 'lesson'),
    controls: [
      {
        label: 'Write or edit a lesson',
        keywords: 'assignment, homework, quiz, questions, teach, own data for each student, resample',
        getPath: () => ['Lesson and notes'],
      },
    ],
  },
];

export const listControlEntries = (): PaletteEntry[] =>
  locations.flatMap(({ group, show, controls }) =>
    controls.map(({ getPath, ...control }) =>
      requireWorkspace({
        ...control,
        id: `control:${control.label}`,
        group,
        async run() {
          // Leaves the marking, which replaces the view and the sidebar.
          showView(workspace.value.view);
          show?.();
          await revealFeature(control.label, getPath?.());
        },
      }),
    ),
  );
