import { familyNames, getFamily } from '../../families/registry';

interface Quantity {
  label: string;
  /** For a non-numeric quantity: the label of each value. */
  choices?: Record<string, string>;
}

const toggleChoices = { on: 'on', off: 'off' };

const quantityDefinitions = {
  cost: { label: 'Cost' },
  steps: { label: 'Steps taken' },
  outcome: {
    label: 'The run',
    choices: {
      converged: 'converged',
      'iteration-limit': 'stopped at its limit',
      diverged: 'diverged',
      separated: 'separated',
    },
  },
  learningRate: { label: 'α' },
  solver: {
    label: 'The solver',
    choices: {
      gradient: 'gradient descent',
      normal: 'the normal equation',
      bfgs: 'BFGS',
      newton: 'Newton’s method',
      momentum: 'momentum',
      adam: 'Adam',
      sgd: 'stochastic descent',
      proximal: 'proximal gradient descent',
      coordinate: 'coordinate descent',
      lbfgs: 'L-BFGS',
      'gauss-newton': 'Gauss-Newton',
      'levenberg-marquardt': 'Levenberg-Marquardt',
    },
  },
  scaling: { label: 'Scaling', choices: toggleChoices },
  pinnedRuns: { label: 'Pinned runs' },
  pinnedModels: { label: 'Pinned models' },
  selection: { label: 'Selection of terms', choices: toggleChoices },
  family: {
    label: 'The model',
    choices: Object.fromEntries(familyNames.map((family) => [family, getFamily({ family }).labels.title])),
  },
  predictors: { label: 'Predictors' },
  interactions: { label: 'Interactions' },
  computedColumns: { label: 'Computed columns' },
  filter: { label: 'The row filter', choices: toggleChoices },
  offset: { label: 'An offset', choices: toggleChoices },
  dispersion: { label: 'An estimated dispersion', choices: toggleChoices },
  degree: { label: 'Degree' },
  ridge: { label: 'Ridge λ' },
  lasso: { label: 'Lasso λ' },
  zeroCoefficients: { label: 'Zero coefficients' },
  firth: { label: 'Firth’s method', choices: toggleChoices },
  excludedRows: { label: 'Excluded rows' },
  bestFit: {
    label: 'The best fit',
    choices: { converged: 'found', separated: 'separated', 'iteration-limit': 'unfinished' },
  },
  bestCost: { label: 'Cost of the best fit' },
  rSquared: { label: 'R²' },
  threshold: { label: 'Threshold' },
  view: {
    label: 'The view',
    choices: {
      overview: 'Overview',
      data: 'Data',
      optimiser: 'Optimiser',
      statistics: 'Statistics',
      predict: 'Predict',
    },
  },
  landscape: { label: 'The landscape', choices: { contour: 'contours', surface: 'a surface' } },
} satisfies Record<string, Quantity>;

export type QuantityName = keyof typeof quantityDefinitions;

/** The quantities that a goal can test. Workbooks store these keys and the keys of `choices`. */
export const quantities: Record<QuantityName, Quantity> = quantityDefinitions;
export const quantityNames = Object.keys(quantityDefinitions) as QuantityName[];
