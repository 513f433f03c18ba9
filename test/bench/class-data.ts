/** Simulated data of several classes, as lines of CSV. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export function createSampler(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}

const formatHeader = (count) => `${Array.from({ length: count }, (_, j) => `x${j + 1}`)},y\n`;

/** Mildly correlated normal predictors, and a class drawn from their softmax by Gumbel's trick. */
export function* generateClassCsv(rowCount, predictorCount, classCount) {
  const { uniform, normal } = createSampler(rowCount + classCount);
  const slopes = Array.from({ length: classCount }, () =>
    Array.from({ length: predictorCount }, () => (1.5 * normal()) / Math.sqrt(predictorCount)),
  );
  yield formatHeader(predictorCount);
  for (let row = 0; row < rowCount; row++) {
    const common = 0.4 * normal();
    const values = slopes[0].map(() => common + normal());
    const utilities = slopes.map((theta) =>
      values.reduce((sum, value, j) => sum + value * theta[j], -Math.log(-Math.log(uniform()))),
    );
    yield `${values.map((value) => value.toFixed(5))},${utilities.indexOf(Math.max(...utilities))}\n`;
  }
}

/** The corners of a seven-segment display, and the pairs of them that each digit joins. */
const CORNERS = [3, 9.5, 16].flatMap((y) => [6, 13].map((x) => [x, y]));
const STROKES = [
  '01 13 35 45 24 02',
  '13 35',
  '01 13 23 24 45',
  '01 13 23 35 45',
  '02 23 13 35',
  '01 02 23 35 45',
  '01 02 23 24 35 45',
  '01 13 35',
  '01 02 13 23 24 35 45',
  '01 02 13 23 35 45',
];

/** Images of 20 × 20 pixels: the strokes of a digit, shifted, slanted and jittered, with noise. */
export function* generateDigitCsv(rowCount) {
  const { normal } = createSampler(rowCount);
  yield formatHeader(400);
  for (let row = 0; row < rowCount; row++) {
    const [shiftX, shiftY, slant] = [1.1 * normal(), 1.1 * normal(), 0.15 * normal()];
    const moveCorner = ([x, y]) => [
      x + shiftX + slant * (y - 9.5) + 0.9 * normal(),
      y + shiftY + 0.9 * normal(),
    ];
    const strokes = STROKES[row % 10]
      .split(' ')
      .map((ends) => [...ends].flatMap((end) => moveCorner(CORNERS[end])));
    const pixels = Array.from({ length: 400 }, (_, pixel) => {
      const intensities = strokes.map(([x, y, toX, toY]) => {
        const [u, v, dx, dy] = [(pixel % 20) - x, Math.floor(pixel / 20) - y, toX - x, toY - y];
        const along = Math.max(0, Math.min(1, (u * dx + v * dy) / (dx * dx + dy * dy)));
        return Math.exp(-((u - along * dx) ** 2 + (v - along * dy) ** 2) / 1.5);
      });
      return (Math.max(...intensities) + 0.02 * normal()).toFixed(3);
    });
    yield `${pixels},${row % 10}\n`;
  }
}
