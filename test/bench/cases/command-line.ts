/** From file to fitted model, as whole processes. We compute standard errors too; the peers only estimates. */
import { join } from 'node:path';
import {
  bareNode,
  createOctavePeer,
  createPythonCommand,
  createPythonPeer,
  createRPeer,
  createSlopewiseContender,
  createSlopewiseCommand,
  createFitContender,
  timeProcess,
} from '../contenders.ts';
import { getDataFile, dataDirectory } from '../data.ts';
import {
  expectMemoryLimit,
  expectSpeedup,
  expectWithinFactor,
  expectWithinSeconds,
  expectUnderSeconds,
} from '../targets.ts';

const createPolarsPeer = (label, script, file, ...args) =>
  createPythonPeer(label, ['polars', 'numpy'], script, () => [getDataFile(file), ...args]);
const createPolarsLinearPeer = (file, ...args) =>
  createPolarsPeer('polars + NumPy cross-products', 'linear.py', file, ...args);
const createFreadPeer = (file) => createRPeer('R fread + crossprod', 'linear.R', () => [getDataFile(file)]);

const createFitCase = (name, title, file, cells, peers, speedup = 3) => ({
  name,
  title,
  contenders: [createFitContender(file), ...peers],
  targets: [expectSpeedup(speedup), expectMemoryLimit(cells)],
});

/** Fits and saves a model the first time that it is asked for, outside any timing. */
function createModelSaver(name, command, file = 'linear.csv') {
  const path = join(dataDirectory, name);
  let saved;
  return () => {
    saved ??= timeProcess(command(getDataFile(file), path));
    return path;
  };
}

const createSaveCommand = (data, path) => createSlopewiseCommand('fit', data, '--save', path);
const getOurModelPath = createModelSaver('model.json', createSaveCommand);
const getLevelModelPath = createModelSaver('level-model.json', createSaveCommand, 'known-levels.csv');
const getPeerModelPath = createModelSaver('model.npz', (data, path) =>
  createPythonCommand('save_model.py', data, path),
);

/** The prediction and its four bounds, from the last line of a CSV. */
function readLastPrediction(output) {
  const lastLine = output.subarray(-2000).toString().trimEnd().split('\n').at(-1);
  return lastLine.split(',').slice(21, 26).map(Number);
}

const fitAlone = createFitContender('linear.csv', { label: 'the fit alone' });

export const commandLineCases = [
  {
    ...createFitCase('linear', 'linear, CSV of 1,000,000 × 21', 'linear.csv', 21e6, [
      createPolarsLinearPeer('linear.csv'),
      createFreadPeer('linear.csv'),
    ]),
    repeat: 5,
  },
  createFitCase('aligned', 'linear, space-aligned .dat with exponents, 1,000,000 × 21', 'aligned.dat', 21e6, [
    createFreadPeer('aligned.dat'),
  ]),
  {
    ...createFitCase('logistic', 'logistic, CSV of 1,000,000 × 21', 'logistic.csv', 21e6, [
      createPolarsPeer('polars + a Newton loop in NumPy', 'logistic.py', 'logistic.csv'),
      createPythonPeer(
        'polars + scikit-learn newton-cholesky',
        ['polars', 'sklearn'],
        'logistic_sklearn.py',
        () => [getDataFile('logistic.csv')],
      ),
    ]),
    tolerance: 1e-6,
  },
  {
    name: 'poisson',
    title: 'Poisson, CSV of 1,000,000 × 21',
    contenders: [
      createFitContender('counts.csv', { args: ['--model', 'poisson'] }),
      createPolarsPeer('polars + a Newton loop in NumPy', 'poisson.py', 'counts.csv'),
      createPythonPeer('polars + glum', ['polars', 'glum'], 'poisson_glum.py', () => [
        getDataFile('counts.csv'),
      ]),
    ],
    targets: [expectSpeedup(3), expectMemoryLimit(21e6)],
    tolerance: 1e-6,
  },
  {
    name: 'multinomial',
    title: 'multinomial, five classes, CSV of 1,000,000 × 21',
    contenders: [
      createFitContender('classes.csv', { args: ['--model', 'multinomial'] }),
      ...['lbfgs', 'newton-cholesky'].map((solver) =>
        createPythonPeer(
          `polars + scikit-learn ${solver}`,
          ['polars', 'sklearn'],
          'multinomial_sklearn.py',
          () => [getDataFile('classes.csv'), solver],
        ),
      ),
    ],
    targets: [expectSpeedup(3), expectMemoryLimit(21e6)],
    tolerance: 1e-3,
  },
  {
    name: 'pixels',
    title: 'multinomial with ridge, ten classes, 5,000 simulated images of 400 pixels',
    contenders: [createFitContender('pixels.csv', { args: ['--model', 'multinomial', '--ridge', '1'] })],
    targets: [expectUnderSeconds(5)],
  },
  {
    name: 'equation',
    title: 'a Gaussian peak of four parameters, CSV of 1,000,000 × 2',
    contenders: [
      createFitContender('peak.csv', {
        args: ['--equation', 'y = height * exp(-(x1 - centre)^2 / (2 * width^2)) + base'],
      }),
      createPythonPeer('polars + SciPy curve_fit', ['polars', 'scipy'], 'curve_fit.py', () => [
        getDataFile('peak.csv'),
      ]),
    ],
    targets: [expectSpeedup(3), expectMemoryLimit(2e6)],
    tolerance: 1e-6,
  },
  {
    name: 'start',
    title: 'slopewise fit on 50 rows',
    contenders: [createFitContender('small.csv'), bareNode],
    targets: [expectWithinSeconds(0.08)],
    repeat: 21,
  },
  createFitCase(
    'wide',
    'linear, CSV of 20,000 × 400',
    'wide.csv',
    8e6,
    [createPolarsLinearPeer('wide.csv')],
    1.5,
  ),
  createFitCase(
    'digits',
    'linear, 17-digit numbers, 500,000 × 21',
    'digits.csv',
    10.5e6,
    [createPolarsLinearPeer('digits.csv')],
    2,
  ),
  createFitCase('categories', 'linear, quoted categories, 1,000,000 × 11', 'categories.csv', 11e6, [
    createPolarsLinearPeer('categories.csv', 'categories'),
  ]),
  createFitCase('gaps', 'linear, 1% of cells missing, 1,000,000 × 21', 'gaps.csv', 21e6, [
    createPolarsLinearPeer('gaps.csv', 'gaps'),
  ]),
  createFitCase(
    'mat',
    'linear, compressed .mat, 500,000 × 21',
    'matrices.mat',
    10.5e6,
    [
      createPythonPeer('SciPy loadmat + NumPy', ['scipy'], 'linear_mat.py', () => [
        getDataFile('matrices.mat'),
      ]),
      createOctavePeer('Octave load + cross-products', 'linear_mat.m', () => [getDataFile('matrices.mat')]),
    ],
    2,
  ),
  createFitCase('xlsx', 'linear, .xlsx of 50,000 × 11', 'sheet.xlsx', 0.55e6, [
    createPythonPeer('polars (calamine) + NumPy', ['polars', 'fastexcel'], 'linear.py', () => [
      getDataFile('sheet.xlsx'),
      'xlsx',
    ]),
    {
      ...createPythonPeer('pandas (openpyxl) + NumPy', ['pandas', 'openpyxl'], 'linear_openpyxl.py', () => [
        getDataFile('sheet.xlsx'),
      ]),
      once: true,
    },
  ]),
  {
    name: 'predict',
    title: 'predictions with intervals for 1,000,000 rows, CSV to CSV',
    contenders: [
      createSlopewiseContender(
        'slopewise predict',
        () => ['predict', getOurModelPath(), getDataFile('linear.csv')],
        {
          read: readLastPrediction,
        },
      ),
      createPythonPeer(
        'polars + NumPy',
        ['polars', 'numpy'],
        'predict.py',
        () => [getPeerModelPath(), getDataFile('linear.csv')],
        readLastPrediction,
      ),
    ],
    targets: [expectSpeedup(2)],
  },
  {
    name: 'unseen-levels',
    title: 'predictions for 50,000 rows with 5,000 levels that the model never saw',
    contenders: ['unseen', 'known'].map((kind) =>
      createSlopewiseContender(
        `${kind} levels`,
        () => ['predict', getLevelModelPath(), getDataFile(`${kind}-levels.csv`)],
        { read: () => undefined },
      ),
    ),
    targets: [expectWithinFactor(1.1)],
  },
  {
    name: 'diagnostics',
    title: 'a fit and a report with its diagnostic plots, 1,000,000 × 21',
    contenders: [
      createFitContender('linear.csv', {
        label: 'slopewise fit --report',
        args: ['--report', join(dataDirectory, 'report.html')],
      }),
      fitAlone,
    ],
  },
  {
    name: 'validation',
    title: 'a fit and 5-fold cross-validation, 1,000,000 × 21',
    contenders: [
      createFitContender('linear.csv', { label: 'slopewise fit --folds 5', args: ['--folds', '5'] }),
      fitAlone,
    ],
  },
  {
    name: 'wide-validation',
    title: 'a fit and 5-fold cross-validation, 20,000 × 400',
    contenders: [
      createFitContender('wide.csv', { label: 'slopewise fit --folds 5', args: ['--folds', '5'] }),
      createFitContender('wide.csv', { label: 'the fit alone' }),
    ],
    targets: [expectWithinFactor(2)],
  },
  {
    name: 'lasso',
    title: 'the lasso, with 100 values of λ and 5 folds, CSV of 20,000 × 400',
    contenders: [
      createFitContender('wide.csv', { label: 'slopewise fit --lasso auto', args: ['--lasso', 'auto'] }),
      createPythonPeer('polars + LassoCV, precomputed Gram', ['polars', 'sklearn'], 'lasso.py', () => [
        getDataFile('wide.csv'),
      ]),
      createRPeer('R fread + cv.glmnet', 'lasso.R', () => [getDataFile('wide.csv')]),
    ],
    targets: [expectSpeedup(3)],
    // Each draws its own folds, and so chooses its own λ.
    tolerance: 1e-2,
  },
  {
    name: 'separation',
    title: 'deciding that 100,000 × 21 is separated',
    contenders: [createFitContender('separated.csv', { status: 2 })],
  },
  {
    name: 'ten-million',
    title: 'linear, CSV of 10,000,000 × 21',
    contenders: [
      createFitContender('ten-million.csv'),
      createFitContender('linear.csv', { label: 'a tenth of the rows' }),
    ],
    targets: [expectWithinFactor(10), expectMemoryLimit(210e6)],
    repeat: 1,
  },
];
