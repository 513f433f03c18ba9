/** Workbooks of simulated data with one model each, for the window's cases. Each is written once and kept. */
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleForNode } from '../../tools/bundling.ts';
import { resolveProjectPath } from '../../tools/project.ts';
import { dataDirectory, getDataFile } from './data.ts';

const drawNormal = (eta, { normal }) => (1 + eta / 2 + normal()).toFixed(4);
const drawOutcome = (eta, { outcome }) => outcome(eta);
const drawGamma = (eta, { uniform }) => (-Math.log(uniform() * uniform()) * Math.exp(eta / 8)) / 2;
const drawCount = (eta, { uniform }) => Math.floor(-3 * Math.exp(eta / 4) * Math.log(uniform()));
const drawClass = (eta, { normal }) => 'abc'[Math.max(0, Math.min(2, Math.round(1 + eta / 2 + normal())))];

/** For each model: how its response is drawn from the linear predictor, and its settings. */
export const models = {
  linear: [drawNormal, {}],
  lasso: [drawNormal, { lasso: 10 }],
  huber: [drawNormal, { family: 'huber' }],
  logistic: [drawOutcome, {}],
  probit: [drawOutcome, { link: 'probit' }],
  poisson: [drawCount, { family: 'poisson' }],
  'negative-binomial': [drawCount, { family: 'negative-binomial' }],
  gamma: [drawGamma, { family: 'gamma', link: 'log' }],
  multinomial: [drawClass, { family: 'multinomial' }],
  ordinal: [drawClass, { family: 'ordinal' }],
  equation: [
    (eta, { normal }) => (3 * Math.exp(-eta / 4) + 1 + normal() / 2).toFixed(4),
    { equation: { text: 'y = a * exp(-k * x1) + c', parameters: [] } },
  ],
};

const OUTPUT_DIRECTORY = 'dist/bench-workbooks';

async function writeWorkbook(name, openFile, settings) {
  const path = join(dataDirectory, `${name}.slopewise`);
  if (existsSync(path)) return path;
  mkdirSync(dataDirectory, { recursive: true });
  await bundleForNode({ save: 'test/bench/save-workbook.ts' }, OUTPUT_DIRECTORY);
  const { saveModelWorkbook } = await import(
    pathToFileURL(resolveProjectPath(`${OUTPUT_DIRECTORY}/save.js`)).href
  );
  await saveModelWorkbook(path, openFile, settings);
  return path;
}

export function getModelWorkbook(name, rowCount, predictorCount) {
  const [drawResponse, settings] = models[name];
  function storeRows(disk, sampler) {
    const slopes = sampler.column(predictorCount, () => (1 + sampler.uniform()) / Math.sqrt(predictorCount));
    const lines = sampler.column(rowCount, () => {
      const common = 0.2 * sampler.normal();
      const values = slopes.map(() => common + sampler.normal());
      const eta = values.reduce((sum, value, j) => sum + (j % 2 ? -value : value) * slopes[j], 0.5);
      return `${values.map((value) => (2 + value).toFixed(4))},${drawResponse(eta, sampler)}\n`;
    });
    return disk.store(
      'simulated.csv',
      Buffer.from(`${slopes.map((_, j) => `x${j + 1}`)},y\n${lines.join('')}`),
    );
  }
  return writeWorkbook(`${name}-${rowCount}x${predictorCount}`, storeRows, settings);
}

export const getPixelsWorkbook = () =>
  writeWorkbook('pixels', (disk) => disk.open(getDataFile('pixels.csv')), {
    family: 'multinomial',
    ridge: 1,
  });
