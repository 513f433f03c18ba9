/** `node examples/simulate.ts [directory]` writes the simulated data sets. The seeds fix every byte. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

const outputDirectory = process.argv[2] ?? import.meta.dirname;
const writeLines = (name: string, lines: string[]): void =>
  writeFileSync(join(outputDirectory, name), lines.map((line) => `${line}\n`).join(''));

interface Sampler {
  /** By the Box–Muller transform. */
  drawNormal(deviation: number): number;
  /** One value from each of `count` equal intervals, so that a small sample covers the full range. */
  drawStratified(count: number, low: number, high: number): number[];
}

function createSampler(seed: number): Sampler {
  const generator = mersenne(seed);
  const drawUniform = (): number => uniformFloat64(generator);
  return {
    drawNormal: (deviation) =>
      deviation * Math.sqrt(-2 * Math.log(1 - drawUniform())) * Math.cos(2 * Math.PI * drawUniform()),
    drawStratified: (count, low, high) =>
      Array.from({ length: count }, (_, slice) => low + ((high - low) * (slice + drawUniform())) / count),
  };
}

/** As MATLAB's `save -ascii` writes a number: "   2.0658746e+00". */
const formatAsAscii = (value: number): string =>
  value
    .toExponential(7)
    .replace(/(?<=e[+-])(?=\d$)/, '0')
    .padStart(16);

function writeHeights({ drawNormal, drawStratified }: Sampler): void {
  const ages = drawStratified(50, 2, 7.85);
  writeLines('heightx.dat', ages.map(formatAsAscii));
  writeLines(
    'heighty.dat',
    ages.map((age) => formatAsAscii(0.75 + 0.064 * age + drawNormal(0.04))),
  );
}

function writeCurve({ drawNormal, drawStratified }: Sampler): void {
  const rows = drawStratified(16, -1, 1).map(
    (x) => `${x.toFixed(3)},${(Math.sin(3 * x) + drawNormal(0.25)).toFixed(3)}`,
  );
  writeLines('curve.csv', ['x,y', ...rows]);
}

/** Three defects: the last score has lost a digit, minutes is nearly collinear with hours, and score separates passed. */
function writeRevision({ drawNormal, drawStratified }: Sampler): void {
  const rows = [...drawStratified(19, 1, 9), 14].map((hours, row) => {
    const score = Math.round(32 + 4 * hours + drawNormal(5));
    const typedScore = row === 19 ? Math.floor(score / 10) : score;
    const minutes = Math.round(60 * hours + drawNormal(4));
    return `${hours.toFixed(1)},${minutes},${score >= 50 ? 'yes' : 'no'},${typedScore}`;
  });
  writeLines('revision.csv', ['hours,minutes,passed,score', ...rows]);
}

function writeSpring({ drawNormal, drawStratified }: Sampler): void {
  const rows = drawStratified(40, 0, 6).map(
    (time) => `${time.toFixed(2)},${(2 * Math.sin(3 * time) + drawNormal(0.3)).toFixed(2)}`,
  );
  writeLines('spring.csv', ['time,height', ...rows]);
}

function writeDecay({ drawNormal }: Sampler): void {
  const rows = Array.from({ length: 20 }, (_, time) => {
    const rate = 100 * Math.exp(-0.25 * time) + 10;
    const sigma = Math.sqrt(rate) / 2;
    return `${time},${(rate + drawNormal(sigma)).toFixed(1)},${sigma.toFixed(1)}`;
  });
  writeLines('decay.csv', ['time,rate,sigma', ...rows]);
}

writeHeights(createSampler(1));
writeCurve(createSampler(7));
writeRevision(createSampler(3));
writeSpring(createSampler(4));
writeDecay(createSampler(5));
