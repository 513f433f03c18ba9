import type { ViewName } from '#shared/documents/workspace/workspace';

/** The help is the manual in docs/, so that the two cannot disagree. */
const files = import.meta.glob<string>('../../docs/*.md', { query: '?raw', import: 'default', eager: true });

const pageNames = [
  'tour',
  'files',
  'data-view',
  'exploring',
  'expressions',
  'models',
  'formulas',
  'equations',
  'classes',
  'lasso',
  'degenerate-data',
  'statistics',
  'comparing',
  'prediction',
  'optimiser',
  'check-theta',
  'simulation',
  'teaching',
  'homework',
  'marking',
  'exporting',
  'command-line',
  'formats',
  'model-file',
  'submission-format',
  'accuracy',
];

export const manualPages = pageNames.map((name) => {
  // Removes the contributors' section and the images, which are screenshots of this window, and unwraps internal links.
  const text = files[`../../docs/${name}.md`]
    .replace(/^## For contributors$[^]*/m, '')
    .replace(/!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/\[([^\]]*)\]\((?!http)[^)]*\)/g, '$1');
  return { name, title: /^# (.*)/.exec(text)![1], text };
});

export const pageNameByView: Record<ViewName, string> = {
  overview: 'tour',
  data: 'data-view',
  optimiser: 'optimiser',
  statistics: 'statistics',
  predict: 'prediction',
};
