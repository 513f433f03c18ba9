export * from './run/check-theta';
export * from './run/check-theta-sheet';
export * from './run/cost';
export * from './run/runs';
