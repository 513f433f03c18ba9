/** Formats a fix, which the window offers as a button, as command-line options. */
import type { Notice } from '#shared/base/notice';
import type { ModelChange, ModelSpec, Predictor } from '#shared/model/model-spec';
import type { RunChange, RunSettings } from '#shared/solvers/run-settings';
import { quoteShellArgument } from '#shared/table/notices/message-parts';
import { formatFormula } from '#shared/design/formula-spec';
import { changeModel } from '#shared/model/change-model';

type Settings = Partial<ModelSpec & RunSettings>;

/** The option that sets each of these to a value. */
export const valueOptions = {
  family: '--model',
  link: '--link',
  response: '--y',
  degree: '--degree',
  ridge: '--ridge',
  lasso: '--lasso',
  weights: '--weights',
  trials: '--trials',
  solver: '--solver',
  learningRate: '--alpha',
  iterations: '--iterations',
  start: '--start',
  momentum: '--beta',
  batchSize: '--batch-size',
  decay: '--decay',
  seed: '--seed',
} as const;

const formatNameList = (names: string[]): string =>
  quoteShellArgument(
    names.map((name) => (/[,"]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(','),
  );

/** The arguments that reproduce `settings`, by option name. */
function formatOptions(settings: Settings): Map<string, string> {
  const { predictors = [], response, responseTransform } = settings;
  const options = new Map<string, string>();
  const addOption = (option: string, value?: string): unknown =>
    options.set(option, value ? `${option} ${value}` : option);
  const filterColumns = (predicate: (predictor: Predictor) => unknown): string[] =>
    predictors.filter(predicate).map(({ column }) => column);

  for (const [setting, option] of Object.entries(valueOptions)) {
    const value = settings[setting as keyof Settings];
    if (value !== undefined && (value !== 0 || option !== '--ridge'))
      addOption(option, quoteShellArgument(String(value)));
  }
  addOption('--x', formatNameList(filterColumns(() => true)));
  for (const transform of ['log', 'sqrt']) {
    const names = [
      ...filterColumns((predictor) => predictor.transform === transform),
      ...(responseTransform === transform ? [response!] : []),
    ];
    if (names.length > 0) addOption(`--${transform}`, formatNameList(names));
  }
  if (predictors.some(({ categorical }) => categorical))
    addOption('--categorical', formatNameList(filterColumns(({ categorical }) => categorical)));
  const references = predictors.flatMap(({ column, reference }) =>
    reference === undefined ? [] : quoteShellArgument(`${column}=${reference}`),
  );
  if (references.length > 0) addOption('--reference', references.join(' --reference '));
  if (settings.intercept === false) addOption('--no-intercept');
  if (settings.terms) {
    for (const option of ['--y', '--x', '--degree', '--log', '--sqrt', '--categorical', '--no-intercept'])
      options.delete(option);
    addOption('--formula', quoteShellArgument(formatFormula(settings as ModelSpec, () => false)));
  }
  if (settings.weightsAreSigma && options.delete('--weights'))
    addOption('--sigma', quoteShellArgument(settings.weights!));
  const fixed = settings.equation?.parameters.filter((parameter) => parameter.fixed) ?? [];
  if (fixed.length > 0)
    addOption('--fix', quoteShellArgument(fixed.map(({ name, start }) => `${name}=${start}`).join()));
  if (settings.scale === false) addOption('--no-scale');
  if (settings.estimatesDispersion) addOption('--quasi');
  if (settings.firth) addOption('--firth');
  if (settings.swapClasses) addOption('--swap-classes');
  return options;
}

/** Gives each fix that changes the model or the run the options to add, and those to drop. */
export function addFixOptions(notice: Notice, currentSettings: Settings): Notice {
  const fixes = notice.fixes?.map((fix) => {
    const { model, run } = fix.change as Partial<ModelChange & RunChange>;
    if (!model && !run) return fix;
    const [before, after] = [
      formatOptions(currentSettings),
      formatOptions({ ...changeModel(currentSettings as ModelSpec, model ?? {}), ...run }),
    ];
    if (!after.has('--sigma') && before.delete('--sigma')) {
      // The column may be the error bars by default, and without that role it would change the default columns.
      after.set('--no-sigma', '--no-sigma');
      if (!currentSettings.equation) for (const option of ['--y', '--x']) before.delete(option);
    }
    const added = [...after]
      .filter(([option, optionText]) => before.get(option) !== optionText)
      .map(([, optionText]) => optionText);
    const dropped = [...before.keys()].filter((option) => !after.has(option));
    const phrases = [added.join(' '), dropped.length > 0 && `without ${dropped.join(' ')}`];
    return { ...fix, option: phrases.filter(Boolean).join(', ') || fix.option };
  });
  return { ...notice, fixes };
}
