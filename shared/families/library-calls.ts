/** How R and statsmodels fit a family, for the scripts that an analyst carries on from. */

/** A function whose first arguments are a formula and `data`. All fields are code in its own language. */
export interface LibraryCall {
  callee: string;
  args?: string[];
  imports?: string[];
  /** The name of its parameter for the rows' weights, if that is not `weights`. */
  weightsParameter?: string;
  /** The arguments of statsmodels' `fit`. */
  fitArgs?: string;
}

export interface LibraryCallOptions {
  link: string;
  isDefaultLink: boolean;
  hasWeights: boolean;
  hasOffset: boolean;
}

/** A language is absent where its library cannot fit the model. */
export type LibraryCalls = Partial<Record<'r' | 'python', LibraryCall | false>>;

/** The links that R, or the classes of statsmodels, spell in another way. */
const R_LINKS: Partial<Record<string, string>> = { 'inverse-square': '1/mu^2' };
const PYTHON_LINKS: Partial<Record<string, string>> = {
  cloglog: 'CLogLog',
  inverse: 'InversePower',
  'inverse-square': 'InverseSquared',
};

export function createGlmCalls(
  rFamily: string,
  pythonFamily: string,
  { link, isDefaultLink }: LibraryCallOptions,
): LibraryCalls {
  const pythonLink = `sm.families.links.${PYTHON_LINKS[link] ?? link[0].toUpperCase() + link.slice(1)}()`;
  return {
    r: { callee: 'glm', args: [`family = ${rFamily}${isDefaultLink ? '' : `("${R_LINKS[link] ?? link}")`}`] },
    python: {
      callee: 'smf.glm',
      args: [`family=sm.families.${pythonFamily}(${isDefaultLink ? '' : pythonLink})`],
      weightsParameter: 'var_weights',
    },
  };
}
