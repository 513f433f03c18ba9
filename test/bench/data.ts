/** The benchmark's simulated data sets. Each is written once, from a fixed seed, and kept for later runs. */
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { encodeMatFile, encodeXlsxFile } from './binary-formats.ts';
import { generateClassCsv, generateDigitCsv } from './class-data.ts';
import { cornerWriters } from './corner-data.ts';

export const dataDirectory = process.env.SLOPEWISE_BENCH_DATA ?? join(tmpdir(), 'slopewise-bench');

const MILLION = 1_000_000;
const REGIONS = ['North', 'South', 'East', 'West', 'Highlands, upper', 'Highlands, lower', 'Coast', 'Isles'];

const responses = {
  linear: (eta, draw) => eta + draw.normal(),
  logistic: (eta, draw) => Number(draw.uniform() < 1 / (1 + Math.exp(-eta))),
  // Knuth's method. A quarter of η keeps the means to a few events.
  poisson(eta, draw) {
    let count = 0;
    for (
      let time = -Math.log(1 - draw.uniform());
      time < Math.exp(eta / 4);
      time -= Math.log(1 - draw.uniform())
    )
      count++;
    return count;
  },
  separated: (eta) => Number(eta > 0),
  peak: (_, draw, [x]) => 5 * Math.exp(-((x - 0.5) ** 2) / (2 * 0.8 ** 2)) + 1 + 0.5 * draw.normal(),
};

/** Rows of mildly correlated normal predictors, the response last. */
function* simulateRows(rowCount, predictorCount, response = 'linear') {
  const generator = xoroshiro128plus(rowCount + predictorCount);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const slopes = Array.from({ length: predictorCount }, () => (2 * normal()) / Math.sqrt(predictorCount));
  for (let row = 0; row < rowCount; row++) {
    const common = 0.4 * normal();
    const values = slopes.map(() => common + normal());
    const eta = values.reduce((sum, value, j) => sum + value * slopes[j], 0.5);
    values.push(responses[response](eta, { uniform, normal }, values));
    yield values;
  }
}

const createHeader = (predictorCount) => [
  ...Array.from({ length: predictorCount }, (_, j) => `x${j + 1}`),
  'y',
];
const formatFiveDecimals = (value) => (Number.isInteger(value) ? String(value) : value.toFixed(5));
/** As MATLAB's `save -ascii` writes it. */
const formatAligned = (value) =>
  value
    .toExponential(7)
    .replace(/(?<=e[+-])\d$/, '0$&')
    .padStart(16);

function* generateCsv(rowCount, predictorCount, { response, cell = formatFiveDecimals } = {}) {
  yield `${createHeader(predictorCount)}\n`;
  for (const row of simulateRows(rowCount, predictorCount, response)) yield `${row.map(cell)}\n`;
}

function* generateLevelCsv(prefix, levelCount) {
  yield 'x,group,y\n';
  let row = 0;
  for (const [x, y] of simulateRows(50_000, 1))
    yield `${formatFiveDecimals(x)},${prefix}${row++ % levelCount},${formatFiveDecimals(y)}\n`;
}

const writers = {
  'known-levels.csv': () => generateLevelCsv('school', 200),
  'unseen-levels.csv': () => generateLevelCsv('college', 5000),
  ...cornerWriters,
  'terms-500.csv': () => generateCsv(20_000, 499),
  'terms-500-logistic.csv': () => generateCsv(20_000, 499, { response: 'logistic' }),
  'terms-100-logistic.csv': () => generateCsv(5000, 99, { response: 'logistic' }),
  'classes-wide.csv': () => generateClassCsv(20_000, 200, 10),
  'small.csv': () => generateCsv(50, 1),
  'small-logistic.csv': () => generateCsv(100, 1, { response: 'logistic' }),
  'linear.csv': () => generateCsv(MILLION, 20),
  'logistic.csv': () => generateCsv(MILLION, 20, { response: 'logistic' }),
  'counts.csv': () => generateCsv(MILLION, 20, { response: 'poisson' }),
  'classes.csv': () => generateClassCsv(MILLION, 20, 5),
  'pixels.csv': () => generateDigitCsv(5000),
  'separated.csv': () => generateCsv(100_000, 20, { response: 'separated' }),
  'wide.csv': () => generateCsv(20_000, 399),
  'digits.csv': () => generateCsv(MILLION / 2, 20, { cell: (value) => value.toPrecision(17) }),
  'gaps.csv': () => {
    let cells = 0;
    const cell = (value) => (++cells % 199 === 0 ? 'NA' : cells % 211 === 0 ? '' : formatFiveDecimals(value));
    return generateCsv(MILLION, 20, { cell });
  },
  'peak.csv': () => generateCsv(MILLION, 1, { response: 'peak' }),
  *'aligned.dat'() {
    for (const row of simulateRows(MILLION, 20)) yield `${row.map(formatAligned).join('')}\n`;
  },
  *'categories.csv'() {
    yield `"region","plan",${createHeader(8).map((name) => `"${name}"`)}\n`;
    for (const [a, b, ...numbers] of simulateRows(MILLION, 10)) {
      const region = REGIONS[Math.floor(Math.abs(a) * 4) % REGIONS.length];
      yield `"${region}","${b > 0 ? 'monthly' : 'yearly'}",${numbers.map(formatFiveDecimals)}\n`;
    }
  },
  /** The rows of linear.csv ten times over, so the two have the same fit. */
  *'ten-million.csv'() {
    const bytes = readFileSync(getDataFile('linear.csv'));
    yield bytes;
    for (let copy = 1; copy < 10; copy++) yield bytes.subarray(bytes.indexOf('\n') + 1);
  },
  'matrices.mat': () => encodeMatFile([...simulateRows(MILLION / 2, 20)]),
  'sheet.xlsx': () => encodeXlsxFile([createHeader(10), ...simulateRows(50_000, 10)]),
};

export function getDataFile(name) {
  const path = join(dataDirectory, name);
  if (existsSync(path)) return path;
  console.error(`Writing ${path}`);
  mkdirSync(dataDirectory, { recursive: true });
  const temporaryPath = `${path}.${process.pid}`;
  const file = openSync(temporaryPath, 'w');
  let text = '';
  for (const part of writers[name]()) {
    if (typeof part !== 'string') writeSync(file, part);
    else if ((text += part).length > MILLION) {
      writeSync(file, text);
      text = '';
    }
  }
  writeSync(file, text);
  closeSync(file);
  renameSync(temporaryPath, path);
  return path;
}
