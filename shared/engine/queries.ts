/** Every query that a front end can run. Each is `(session, request, context) => Promise<response>`. */
export * from './results/carry-over-state';
export * from './queries/data';
export * from './queries/document';
export * from './queries/effects';
export * from './queries/equation';
export * from './queries/exploration';
export * from './queries/export';
export * from './queries/expressions';
export * from './queries/fit';
export * from './queries/grid';
export * from './queries/prediction';
export * from './queries/document/recognise-file';
export * from './queries/run';
export * from './queries/simulation';
export * from './queries/statistics';
export * from './queries/view';
