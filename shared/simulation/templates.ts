import type { SimulatedPredictor, Simulation } from '../table/generated-data';

const createPredictor = (
  name: string,
  distribution: SimulatedPredictor['distribution'],
  ...parameters: string[]
): SimulatedPredictor => ({ name, distribution, parameters });

const createTemplate = (
  equation: string,
  values: Record<string, number>,
  changes: Partial<Simulation> = {},
): Simulation => ({
  family: 'linear',
  equation,
  coefficients: Object.entries(values).map(([name, value]) => ({ name, value })),
  predictors: [createPredictor('x', 'uniform', '0', '10')],
  noise: 1,
  rowCount: 50,
  seed: 1,
  ...changes,
});

/** Starting points for the Simulate dialog, by label. */
export const simulationTemplates = {
  'A line': createTemplate('y = a + b * x', { a: 1, b: 0.5 }),
  'A parabola': createTemplate('y = a + b * x + c * x^2', { a: 1, b: 2, c: -0.2 }, { noise: 0.5 }),
  'Two groups': createTemplate(
    'y = a + b * x + c * group + d * x * group',
    { a: 1, b: 0.5, c: 2, d: 0.4 },
    { predictors: [createPredictor('x', 'uniform', '0', '10'), createPredictor('group', 'binary', '0.5')] },
  ),
  'Correlated predictors': createTemplate(
    'y = a + b * x + c * z',
    { a: 1, b: 1, c: 1 },
    { predictors: [createPredictor('x', 'normal', '0', '1'), createPredictor('z', 'normal', 'x', '0.2')] },
  ),
  'Exponential decay': createTemplate(
    'y = a * exp(-k * x) + c',
    { a: 10, k: 0.5, c: 2 },
    { predictors: [createPredictor('x', 'even', '0', '10')], noise: 0.4 },
  ),
  'Two classes': createTemplate('y = a + b * x', { a: -4, b: 0.8 }, { family: 'logistic', rowCount: 100 }),
  Counts: createTemplate('y = a + b * x', { a: 0.2, b: 0.25 }, { family: 'poisson' }),
};
