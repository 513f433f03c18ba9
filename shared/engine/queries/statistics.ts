export * from './statistics/diagnostics';
export * from './statistics/inference';
export * from './statistics/response-outline';
export * from './statistics/validation';
export * from './statistics/comparison';
export * from './statistics/hypotheses';
export * from './statistics/penalty';
export * from './statistics/classes';
