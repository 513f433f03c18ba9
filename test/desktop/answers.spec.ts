/** Published answers, reached as a student would: through the window alone. */
import { resolveReferencePath, withoutReferenceData } from '../support/reference-data';
import { expect, test } from './support/fixture';
import { readNumbers, setUpRun } from './support/plots';
import { expectTheta, readThetaColumn, submitAndWait } from './support/sidebar';

const [BEST, RUN, SCALED] = [0, 1, 2];
const resolvePairPaths = (name) =>
  ['x', 'y'].map((axis) => resolveReferencePath(`openclassroom/${name}${axis}.dat`));
const locateOutcome = (page) => page.getByRole('region', { name: 'Outcome of the run' });

test.describe('on the course files @exhaustive', () => {
  test.skip(...withoutReferenceData);

  test('ex2 stops, converges or diverges, according to α and the steps', async ({ launch }) => {
    const app = await launch(resolvePairPaths('ex2').reverse());
    await expectTheta(app.page, BEST, [0.75016254, 0.06388117], 8);
    await expect(locateOutcome(app.page)).toContainText('Converged');

    await setUpRun(app, { rate: 0.007, steps: 1500 });
    await expectTheta(app.page, RUN, [0.510931673, 0.107406246], 8);
    await expect(locateOutcome(app.page)).toContainText('Stopped');
    await setUpRun(app, { steps: '10,000' });
    await expectTheta(app.page, RUN, [0.749678583, 0.063969215], 8);
    await setUpRun(app, { rate: 0.07, steps: 1 });
    await expectTheta(app.page, RUN, [0.07452802, 0.38002167], 8);

    await setUpRun(app, { rate: 0.072, steps: 1500 });
    await expect(locateOutcome(app.page)).toContainText(/Diverged.*0\.07127/s);
    await expectTheta(app.page, BEST, [0.75016254, 0.06388117], 8);
  });

  test('ex3 gives the scaled θ beside the θ in the data’s units', async ({ launch }) => {
    const app = await launch(resolvePairPaths('ex3'));
    await setUpRun(app, { rate: 1, steps: 100, scale: true });
    await expectTheta(app.page, SCALED, [340412.6596, 110631.0503, -6649.4743], 2);
    await expectTheta(app.page, BEST, [89597.9095, 139.210674, -8738.0191], 2);
  });

  test('ex4 and ex2data1 open as logistic models', async ({ launch }) => {
    const app = await launch(resolvePairPaths('ex4'));
    await expectTheta(app.page, BEST, [-16.37874341, 0.14834077, 0.15890845], 5);
    await app.open(resolveReferencePath('coursera/ex2data1.txt'));
    await expectTheta(app.page, BEST, [-25.16133357, 0.20623171, 0.2014716], 5);
  });

  test('ex1data1 has not converged after 1,500 steps', async ({ launch }) => {
    const app = await launch([resolveReferencePath('coursera/ex1data1.txt')]);
    await setUpRun(app, { rate: 0.01, steps: 1500 });
    await expectTheta(app.page, RUN, [-3.63029144, 1.16636235], 6);
    await submitAndWait(app, 'Start', '-1, 2');
    await submitAndWait(app, 'Steps', 0);
    expect((await readNumbers(app.page, 'cost')).at(-1)).toBeCloseTo(54.242455, 2);
  });

  for (const [name, degree, norms] of [
    ['ex5Lin', 5, { 0: 8.1686803, 1: 0.80976562, 10: 0.59306886 }],
    ['ex5Log', 6, { 0: 7172.69462, 1: 4.24000928, 10: 0.93841846 }],
  ]) {
    test(`${name} shrinks under ridge`, async ({ launch }) => {
      const app = await launch(resolvePairPaths(name));
      await app.page.getByLabel('Solver').selectOption('newton');
      await app.page.getByLabel('Scale features').uncheck();
      await submitAndWait(app, 'Degree', degree);
      for (const [ridge, norm] of Object.entries(norms)) {
        await submitAndWait(app, 'Ridge λ', ridge);
        expect(Math.hypot(...(await readThetaColumn(app.page, BEST))) / norm).toBeCloseTo(1, 6);
      }
    });
  }

  test('ex5data1.mat pairs X with y', async ({ launch }) => {
    const { page } = await launch([resolveReferencePath('coursera/ex5data1.mat')]);
    await expectTheta(page, BEST, [13.08790351, 0.36777923], 5);
  });
});
