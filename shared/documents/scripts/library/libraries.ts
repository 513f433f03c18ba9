import { formatStringLiteral, joinOrStack, joinWrapped } from '../languages/code-format';
import type { LanguageName } from '../languages/names';
import { r } from '../languages/r';
import type { FormulaLibrary } from './library';

const stats: FormulaLibrary = {
  isNative: true,
  reservedNames: [],
  categoryFunction: 'factor',
  formatCategory: (values, levels, codes) =>
    `factor(${values}, ${codes ? `levels = ${r.formatValues(codes, false)}, labels` : 'levels'} = ${r.formatValues(levels, true)})`,
  formatClasses: (category) => category,
  formatImports: (body) => [/\b[bn]s\(/.test(body) && 'library(splines)'],
  writeFit({ callee, args = [], weightsParameter = 'weights' }, { response, summands, weights, offset }) {
    const right = joinWrapped([...summands, ...(offset ? [`offset(${offset})`] : [])], ' + ', '\n    ');
    const all = [`${response} ~ ${right}`, 'data = data', ...args];
    if (weights) all.push(`${weightsParameter} = ${weights}`);
    return [`fit <- ${callee}(${joinOrStack(all, ', ', '\n  ')})`, 'print(summary(fit))'];
  },
};

const formatPythonList = (values: (string | number)[]): string =>
  `[${joinWrapped(
    values.map((value) => (typeof value === 'string' ? formatStringLiteral(value) : String(value))),
    ', ',
    '\n    ',
  )}]`;

const statsmodels: FormulaLibrary = {
  isNative: false,
  // Those of Python's keywords that `createIdentifier` allows, and the names that a formula calls.
  reservedNames:
    `and as assert async await class def del elif except finally from import is lambda nonlocal not or pass
    raise with yield True False None C I Intercept np pd`.split(/\s+/),
  categoryFunction: 'C',
  formatCategory: (values, levels, codes) =>
    `pd.Categorical(${values}, ${formatPythonList(codes ?? levels)})` +
    (codes && `${codes}` !== `${levels}` ? `.rename_categories(${formatPythonList(levels)})` : ''),
  formatClasses: (category) => `${category}.codes`,
  formatImports: (body) => [
    /\bsm\./.test(body) && 'import statsmodels.api as sm',
    /\bsmf\./.test(body) && 'import statsmodels.formula.api as smf',
  ],
  writeFit(
    { callee, args = [], weightsParameter = 'weights', fitArgs = '' },
    { response, summands, weights, offset },
  ) {
    const all = [formatStringLiteral(`${response} ~ ${summands.join(' + ')}`), 'data=data', ...args];
    if (weights) all.push(`${weightsParameter}=${weights}`);
    if (offset) all.push(`offset=${offset}`);
    return [`fit = ${callee}(${joinOrStack(all, ', ', '\n    ')}).fit(${fitArgs})`, 'print(fit.summary())'];
  },
};

export const libraries = { r: stats, python: statsmodels } satisfies Partial<
  Record<LanguageName, FormulaLibrary>
>;
