/** Apart from the schema and the solvers, so that the command line can list them without loading either. */
export const solverNames = [
  'normal',
  'gradient',
  'bfgs',
  'lbfgs',
  'newton',
  'momentum',
  'adam',
  'sgd',
  'proximal',
  'coordinate',
  'gauss-newton',
  'levenberg-marquardt',
] as const;
