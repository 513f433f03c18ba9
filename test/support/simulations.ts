export const createSimulation = (changes = {}) => ({
  family: 'linear',
  equation: 'y = a + b * x',
  coefficients: [
    { name: 'a', value: 1 },
    { name: 'b', value: 2 },
  ],
  predictors: [{ name: 'x', distribution: 'uniform', parameters: ['0', '10'] }],
  noise: 1,
  rowCount: 30,
  seed: 1,
  ...changes,
});

export const listCoefficients = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
