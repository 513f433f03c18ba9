/** The names, extensions and formula libraries of the script languages, importable without the code generators. */
export const scriptLanguages = {
  octave: { name: 'MATLAB / Octave', extension: 'm', library: null },
  python: { name: 'Python', extension: 'py', library: 'statsmodels' },
  r: { name: 'R', extension: 'R', library: 'lm / glm' },
} as const;

export type LanguageName = keyof typeof scriptLanguages;
