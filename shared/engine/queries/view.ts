export * from './view/fit';
export * from './view/runs';
