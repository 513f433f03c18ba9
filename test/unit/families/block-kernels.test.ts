/** The row functions are checked against R in test/reference. Here each block kernel is checked against them. */
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { singleThread } from '#shared/base/threads';
import { Block } from '#shared/design/blocks/block';
import { getFamily } from '#shared/families/registry';
import { createObjective } from '#shared/objective/create-objective';
import { evaluateLikelihood, createLikelihood } from '#shared/objective/likelihood';
import { Coordinates } from '#shared/objective/coordinates';
import { createSampler, fitTable } from '../../support/test-table';

const { column, normal, uniform, outcome } = createSampler(8);
const drawPositive = () => Math.exp(4 * normal());
const drawCount = () => Math.floor(drawPositive());
const cases = [
  [{ family: 'linear' }, drawPositive],
  [{ family: 'huber', shape: 2 }, drawPositive],
  [{ family: 'gamma' }, drawPositive],
  [{ family: 'inverse-gaussian' }, drawPositive],
  [{ family: 'poisson' }, drawCount],
  [{ family: 'negative-binomial', shape: 1.7 }, drawCount],
  [{ family: 'logistic' }, () => Math.floor(3 * uniform()) / 2],
].flatMap(([spec, draw]) => getFamily(spec).losses.map((loss) => [spec.family, loss.link.name, loss, draw]));

/** One row of weight 2, in a block whose other rows are padding. */
function evaluateRow(loss, eta, y, curvatureKind) {
  const outcome = { values: Float64Array.of(y), weights: Float64Array.of(2) };
  const block = new Block({
    rowCount: 1,
    rows: null,
    termCount: 1,
    slotCount: 4,
    intercept: true,
    inputs: [],
    steps: [],
    outcome,
  });
  const [etas, slopes, curvatures, scratch, beta] = column(5, () => block.allocateColumns());
  let total;
  block.forEach(0, 1, () => {
    block.runtime.write(beta, [eta]);
    block.predict(etas, beta);
    total = loss.evaluateBlock(block, { eta: etas, slopes, curvatures, scratch }, curvatureKind);
  });
  const [slope, curvature] = [slopes, curvatures].map((address) =>
    block.runtime.view(address, 8).reduce((a, b) => a + b),
  );
  return [total / 2, slope / 2, curvature / 2];
}

test.each(cases)(
  'the %s kernel with the %s link agrees with the row functions',
  (family, _, loss, drawResponse) => {
    for (let trial = 0; trial < 100; trial++) {
      const [eta, y] = [
        family === 'logistic' ? 4 * normal() : loss.link.apply(drawPositive()),
        drawResponse(),
      ];
      const information = loss.computeInformation(eta);
      const observed = loss.computeCurvature?.(eta, y) ?? information;
      const expected = [loss.computeLoss(eta, y), loss.computeSlope(eta, y), observed, information];
      const actual = [...evaluateRow(loss, eta, y, 'observed'), evaluateRow(loss, eta, y, 'expected')[2]];
      // An observed curvature can cancel, so its scale is that of the information.
      const scales = [0, 0, information, 0].map((scale, index) => scale + Math.abs(expected[index]));
      for (const [index, value] of actual.entries())
        expect(
          Math.abs(value - expected[index]),
          `η = ${eta}, y = ${y}, result ${index}`,
        ).toBeLessThanOrEqual(1e-11 * scales[index]);
    }
  },
);

test('a mean outside the link’s domain has an infinite loss', () => {
  for (const [, , loss] of cases.filter(([family, link]) => link !== 'log' && /gamma|inverse/.test(family)))
    for (const eta of [0, -1]) expect(evaluateRow(loss, eta, 1)[0]).toBe(Infinity);
});

test.each(['logistic', 'multinomial', 'ordinal'])(
  'a %s cost from rows that stay loaded is the same on any number of threads, also between two models',
  async (family) => {
    const x = column(30_000);
    const y = x.map((value) => outcome(value) + (family === 'logistic' ? 0 : outcome(value)));
    const designs = [];
    for (const choices of [{}, { weights: 'w' }])
      designs.push(
        (await fitTable({ x, w: x.map(() => 1 + uniform()), y }, { family, response: 'y', ...choices }))
          .design,
      );
    const objectives = await Promise.all(designs.map((design) => createObjective(design, true, noopContext)));
    for (const index of [0, 0, 1, 0]) {
      const [design, objective] = [designs[index], objectives[index]];
      const theta = new Float64Array(objective.size).map((_, j) => (j + uniform()) / 4);
      const point = await objective.evaluate(theta, noopContext);
      expect(
        await objective.evaluate(theta, { ...noopContext, threads: { ...singleThread, count: 3 } }),
      ).toEqual(point);
      const coefficients = new Coordinates(design, true).toBasis(theta);
      const { loss } = await evaluateLikelihood(createLikelihood(design), coefficients, 'loss', noopContext);
      expect(point.cost).toBeCloseTo(loss / x.length, 12);
    }
  },
);
