/** The real Electron window. Its memory is that of all its processes at the end, not a peak. */
import { spawnSync } from 'node:child_process';
import { resolveProjectPath } from '../../../tools/project.ts';
import { findElectron, findProgram, hasDisplay, wrapWithDisplay } from '../../../tools/runtimes.ts';
import { createProcessContender, createFitContender } from '../contenders.ts';
import { getDataFile } from '../data.ts';
import { getModelWorkbook, getPixelsWorkbook, models } from '../model-workbooks.ts';
import { expectNoLongTask, expectUnderSeconds, expectWithinFactor, expectWithinSeconds } from '../targets.ts';

const builds = ['cli', 'app', 'page'];

function absent() {
  if (!findElectron()) return "Electron's runtime is absent";
  if (!hasDisplay() && !findProgram('xvfb-run')) return 'there is no display';
}

const createWindowContender = (label, scenario, file) =>
  createProcessContender(
    label,
    () =>
      wrapWithDisplay([
        process.execPath,
        resolveProjectPath('test/bench/window.ts'),
        scenario,
        ...(file ? [getDataFile(file)] : []),
      ]),
    { absent },
  );

/** The window shows four digits of the intercept, which are checked against the command line's. */
function createOpenCase(name, title, file, { repeat = 1, status } = {}) {
  const command = createFitContender(file, { status });
  const run = () => {
    const measurements = command.run();
    return { ...measurements, answer: measurements.answer.slice(0, 1) };
  };
  return {
    name: `window-${name}`,
    title: `open to a drawn fit: ${title}`,
    contenders: [createWindowContender('the window', 'open', file), { ...command, run }],
    targets: [expectWithinFactor(1.5), expectNoLongTask],
    tolerance: 1e-3,
    repeat,
    builds,
  };
}

const createTaskCase = (name, title, file, ...targets) => ({
  name: `window-${name}`,
  title,
  contenders: [createWindowContender('the window', name, file)],
  targets: [...targets, expectNoLongTask],
  repeat: 1,
  builds,
});

function createRunsCase(name, title, getWorkbook) {
  let path;
  const command = () =>
    wrapWithDisplay([process.execPath, resolveProjectPath('test/bench/window.ts'), 'runs', path]);
  const contender = createProcessContender('the window', command, { absent });
  const run = async () => ((path = await getWorkbook()), contender.run());
  return {
    name: `runs-${name}`,
    title: `from the drawn fit to the complete run and landscape: ${title}`,
    contenders: [{ ...contender, run }],
    targets: [expectUnderSeconds(1), expectNoLongTask],
    repeat: 1,
    builds,
  };
}

const runsCases = Object.keys(models).flatMap((model) =>
  [20_000, 200_000].map((rowCount) => {
    const predictorCount = model === 'equation' ? 1 : 20;
    const title = `${model}, ${rowCount.toLocaleString('en')} × ${predictorCount + 1}`;
    return createRunsCase(`${model}-${rowCount / 1000}k`, title, () =>
      getModelWorkbook(model, rowCount, predictorCount),
    );
  }),
);

/** The script prints its own table. */
const createScriptCase = (name, title, script, ...scriptArgs) => ({
  name,
  title,
  builds,
  report() {
    if (absent()) console.log(`  skipped (${absent()})`);
    const args = [resolveProjectPath(`test/bench/${script}.ts`), ...scriptArgs];
    return Boolean(absent()) || spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0;
  },
});

const feelCases = Object.keys(models).map((model) =>
  createScriptCase(
    `feel-${model}`,
    `drags and playback on 1,000 rows and 10,000 steps: ${model}`,
    'feel',
    model,
  ),
);

const tourCases = ['linear', 'lasso', 'logistic', 'negative-binomial', 'multinomial', 'equation'].flatMap(
  (model) =>
    [20_000, 200_000].map((rowCount) => {
      const title = `every view and section on ${rowCount.toLocaleString('en')} rows: ${model}`;
      return createScriptCase(`tour-${model}-${rowCount / 1000}k`, title, 'tour', model, String(rowCount));
    }),
);

export const windowCases = [
  {
    name: 'window-launch',
    title: 'launch to a drawn fit on 50 rows',
    contenders: [
      createWindowContender('the window', 'launch', 'small.csv'),
      createWindowContender('an empty Electron window', 'empty'),
    ],
    targets: [expectWithinSeconds(0.5)],
    builds,
  },
  createOpenCase('linear', 'CSV of 1,000,000 × 21', 'linear.csv', { repeat: 3 }),
  createOpenCase('logistic', 'logistic, 1,000,000 × 21', 'logistic.csv'),
  createOpenCase('wide', '20,000 × 400', 'wide.csv'),
  createOpenCase('digits', '17-digit numbers', 'digits.csv'),
  createOpenCase('categories', 'quoted categories', 'categories.csv'),
  createOpenCase('gaps', 'missing values', 'gaps.csv'),
  createOpenCase('mat', 'compressed .mat', 'matrices.mat'),
  createOpenCase('xlsx', '.xlsx', 'sheet.xlsx'),
  createOpenCase('separation', 'separated classes', 'separated.csv', { status: 2 }),
  createOpenCase('ten-million', '10,000,000 × 21', 'ten-million.csv'),
  createTaskCase('diagnostics', 'the diagnostics of 1,000,000 × 21', 'linear.csv'),
  createTaskCase('validation', 'cross-validation and its curves on 1,000,000 × 21', 'linear.csv'),
  createTaskCase('predict', 'predictions for 1,000,000 rows, CSV to CSV', 'linear.csv'),
  createTaskCase(
    'cancel',
    'Cancel while 10,000,000 rows are being read',
    'ten-million.csv',
    expectUnderSeconds(0.2),
  ),
  ...runsCases,
  createRunsCase('pixels', 'ten classes, 5,000 × 400 pixels', getPixelsWorkbook),
  ...feelCases,
  ...tourCases,
];
