import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import { defineConfig, type Config } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The directories of shared/, lowest first. Each may import only those before it. */
const layers = [
  'base',
  'numeric',
  'table',
  'formula',
  'design',
  'equation',
  'families',
  'penalties',
  'model',
  'objective',
  'solvers',
  'estimators',
  'simulation',
  'analysis',
  'plots',
  'documents',
  'engine',
  'platform',
];

const matchDirectories = (names: string[]): string => `^(#shared/|(\\.\\./)+)(${names.join('|')})/`;
const noNode = { regex: '^(node:|electron$)', message: 'Node and Electron belong in main/.' };
const noVue = { regex: '^vue($|/)', message: 'Vue belongs in renderer/.' };
const noCharts = { regex: '^chart\\.js($|/)', message: 'Chart.js belongs in shared/plots/drawing.' };
const noMain = { regex: matchDirectories(['main']), message: 'Only main/ may import main/.' };
const noRenderer = { regex: matchDirectories(['renderer']), message: 'Only renderer/ may import renderer/.' };
const restrictImports = (files: string[], patterns: object[]): Config => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const layerBoundaries = layers.flatMap((layer, index) => {
  const above = layers.slice(index + 1);
  const noAbove = {
    regex: matchDirectories(above),
    message: `shared/${layer} may not import a directory above it.`,
  };
  const patterns = [noNode, noVue, noMain, noRenderer, ...(above.length ? [noAbove] : [])];
  const boundary = restrictImports([`shared/${layer}/**`], [...patterns, noCharts]);
  return layer === 'plots' ? [boundary, restrictImports(['shared/plots/drawing/**'], patterns)] : boundary;
});

/** The programs in main/. They share main/node, and import nothing from each other. */
const programs = ['app', 'utility', 'preload', 'cli'];
const programBoundaries = [...programs, 'node'].map((directory) => {
  const regex = `^(\\.\\./)+(main/)?(${programs.filter((name) => name !== directory).join('|')})/`;
  const noProgram = { regex, message: 'Code that programs share belongs in main/node.' };
  return restrictImports([`main/${directory}/**`], [noVue, noCharts, noRenderer, noProgram]);
});

/** Selectors for a family, link, penalty or solver that is compared with a string. `auto` names no solver. */
const registryKey = '/^(family|link|penalty|solver)(Name)?$/';
const matchRegistryValue = (path: string): string =>
  `:matches(${['name', 'property.name', 'expression.property.name'].map((field) => `[${path}.${field}=${registryKey}]`)}, [${path}.object.name=${registryKey}][${path}.property.name=/^(name|label)$/])`;
const nameLiteral = `Literal[raw=/^['"]/][value!='auto']`;
const nameComparisons = [
  `BinaryExpression[operator=/=/]${matchRegistryValue('left')} > ${nameLiteral}`,
  `BinaryExpression[operator=/=/]${matchRegistryValue('right')} > ${nameLiteral}`,
  `SwitchStatement${matchRegistryValue('discriminant')} > SwitchCase > ${nameLiteral}`,
  `CallExpression[callee.property.name='includes']${matchRegistryValue('arguments.0')} > MemberExpression > ArrayExpression`,
  // These names mean nothing else, whatever they are compared with.
  ":matches(BinaryExpression[operator=/=/], SwitchCase, CallExpression[callee.property.name='includes']) > Literal[value=/^(logistic|poisson|logit|probit|adam|bfgs|newton|sgd)$/]",
].map((selector) => ({
  selector,
  message: 'Read a property of the family, link, penalty or solver instead of comparing its name.',
}));

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results', 'playwright-report', '**/*.{assembly,wasm}.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser }, globals: globals.browser },
    rules: { 'vue/require-default-prop': 'off', 'vue/no-undef-components': 'error', 'no-undef': 'off' },
  },
  { files: ['**/*.cjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['{shared,main,renderer,tools}/**'],
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'fc.assert returns a promise, and checks nothing unless it is awaited.',
        },
      ],
    },
  },
  {
    files: ['{shared,main,renderer}/**'],
    ignores: ['shared/{families,penalties,solvers,documents/migrations}/**'],
    rules: {
      'no-restricted-syntax': ['error', ...nameComparisons],
      'vue/no-restricted-syntax': ['error', ...nameComparisons],
    },
  },
  layerBoundaries,
  programBoundaries,
  restrictImports(['renderer/**'], [noNode, noMain]),
);
