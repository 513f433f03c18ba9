/** The expected figures are those of ../shared/data/README.md. */
import { describe, expect, it } from 'vitest';
import { resolveReferencePath, withoutReferenceData } from '../support/reference-data';
import { resolveExamplePath, expectAsPrinted, createSandbox, getEstimates } from './slopewise';

const resolvePairPaths = (stem) =>
  ['x', 'y'].map((axis) => resolveReferencePath(`openclassroom/${stem}${axis}.dat`));
const resolveCourseraPaths = (name) => [resolveReferencePath(`coursera/${name}`)];
const formatDescentOptions = (alpha, steps) =>
  `--solver gradient --no-scale --alpha ${alpha} --iterations ${steps}`;
const formatCostOptions = (start) => `--solver gradient --no-scale --iterations 0 --start ${start}`;

describe('the two small sets', () => {
  it.for(['auto', 'normal', 'gradient', 'bfgs', 'newton', 'momentum', 'adam', 'sgd'])(
    '%s fits the line',
    (solver) => {
      const fit = createSandbox().runJson(
        'fit',
        [resolveExamplePath('small-linear.dat')],
        `--solver ${solver}`,
      );
      expect(fit).toMatchObject({ model: 'linear', solver, status: 'converged', exitStatus: 0 });
      expectAsPrinted(getEstimates(fit), '0.30000000, 0.86000000');
    },
  );

  it.for(['auto', 'gradient', 'bfgs', 'newton'])('%s fits the sigmoid', (solver) => {
    const fit = createSandbox().runJson(
      'fit',
      [resolveExamplePath('small-logistic.dat')],
      `--solver ${solver}`,
    );
    expect(fit).toMatchObject({ model: 'logistic', solver, status: 'converged', exitStatus: 0 });
    expectAsPrinted(getEstimates(fit), '-3.4931826, 2.9402209');
  });
});

const answers = [
  [
    resolvePairPaths('ex2'),
    formatDescentOptions(0.007, 1500),
    { theta: '0.510931673, 0.107406246', status: 'iteration-limit' },
  ],
  [
    resolvePairPaths('ex2').reverse(),
    formatDescentOptions(0.007, '10,000'),
    { theta: '0.749678583, 0.063969215' },
  ],
  [resolvePairPaths('ex2'), formatDescentOptions(0.07, 1), { theta: '0.07452802, 0.38002167' }],
  [resolvePairPaths('ex2'), formatDescentOptions(0.07, 1500), { theta: '0.75015039, 0.06388338' }],
  [
    resolvePairPaths('ex2'),
    '',
    { theta: '0.75016254, 0.06388117', cost: '0.00098706997', status: 'converged' },
  ],
  [
    resolvePairPaths('ex3'),
    '--solver gradient --alpha 1 --iterations 100',
    { scaled: '340412.6596, 110631.0503, -6649.4743' },
  ],
  [
    resolvePairPaths('ex3'),
    '',
    { theta: '89597.9095, 139.210674, -8738.0191', predict: ['1650 3', '293081.4643'] },
  ],
  [
    resolvePairPaths('ex4'),
    '--solver newton --no-scale',
    { theta: '-16.37874341, 0.14834077, 0.15890845', cost: '0.40544742' },
  ],
  [resolvePairPaths('ex4'), '--swap-classes', { predict: ['20 80', '0.66802186'] }],
  [
    resolvePairPaths('ex5Lin'),
    '--degree 5',
    { theta: '0.4725, 0.6814, -1.3801, -5.9777, 2.4417, 4.7371', norm: '8.16868030' },
  ],
  [
    resolvePairPaths('ex5Lin'),
    '--degree 5 --no-scale --ridge 1',
    { theta: '0.3976, -0.4207, 0.1296, -0.3975, 0.1753, -0.3394' },
  ],
  [resolvePairPaths('ex5Lin'), '--degree 5 --no-scale --ridge 10', { norm: '0.59306886' }],
  [
    resolvePairPaths('ex5Log'),
    '--degree 6 --solver newton',
    { norm: '7172.69', cost: '0.19983750', status: 'converged' },
  ],
  [resolvePairPaths('ex5Log'), '--degree 6 --no-scale --ridge 1', { norm: '4.24000928', cost: '0.52463264' }],
  [
    resolvePairPaths('ex5Log'),
    '--degree 6 --no-scale --ridge 10',
    { norm: '0.93841846', cost: '0.64758396' },
  ],
  [resolveCourseraPaths('ex1data1.txt'), formatCostOptions('0,0'), { cost: '32.072734' }],
  [resolveCourseraPaths('ex1data1.txt'), formatCostOptions('-1,2'), { cost: '54.242455' }],
  [
    resolveCourseraPaths('ex1data1.txt'),
    formatDescentOptions(0.01, 1500),
    { theta: '-3.63029144, 1.16636235' },
  ],
  [
    resolveCourseraPaths('ex2data1.txt'),
    formatCostOptions('-24,0.2,0.2'),
    { cost: '0.21833019', gradient: '0.043, 2.566, 2.647' },
  ],
  [
    resolveCourseraPaths('ex2data1.txt'),
    formatCostOptions('0,0,0'),
    { cost: '0.693', gradient: '-0.1000, -12.0092, -11.2628' },
  ],
  [resolveCourseraPaths('ex2data1.txt'), '--classify', { accuracy: '0.890' }],
  [
    resolveCourseraPaths('ex2data1.txt'),
    '--solver bfgs',
    { theta: '-25.1613336, 0.20623171, 0.20147160', cost: '0.20349770', predict: ['45,85', '0.77629069'] },
  ],
  [
    resolveCourseraPaths('ex2data2.txt'),
    `--degree 6 --ridge 10 ${formatCostOptions(Array(28).fill(1))}`,
    { cost: '3.16450933' },
  ],
  [
    resolveCourseraPaths('ex2data2.txt'),
    '--degree 6 --no-scale --ridge 1 --classify',
    { cost: '0.52900273', accuracy: '0.831' },
  ],
  [
    resolveCourseraPaths('ex5data1.mat'),
    `--ridge 1 ${formatCostOptions('1,1')}`,
    { cost: '303.993192', gradient: '-15.303016, 598.250744' },
  ],
  [resolveCourseraPaths('ex5data1.mat'), '', { theta: '13.08790351, 0.36777923' }],
];

describe('the published answers', () => {
  const namedCases = answers.map(([files, ...rest]) => [
    files[0].split(/[\\/]/).at(-1),
    rest[0].slice(0, 70),
    files,
    ...rest,
  ]);

  it.for(namedCases)('%s %s', ([, , files, options, expected], { skip }) => {
    skip(...withoutReferenceData);
    const { runJson } = createSandbox({ 'case.txt': `${expected.predict?.[0]}\n` });
    const fit = runJson('fit', files, options, '--save model.json');
    const getters = {
      theta: () => getEstimates(fit),
      scaled: () => fit.terms.map((term) => term.scaledEstimate),
      norm: () => [Math.hypot(...getEstimates(fit))],
      cost: () => [fit.cost],
      gradient: () => fit.terms.map((term) => term.gradient),
      accuracy: () => [fit.classification.accuracy],
    };
    expect(fit).toMatchObject({ exitStatus: 0, ...(expected.status && { status: expected.status }) });
    for (const name in getters) if (expected[name]) expectAsPrinted(getters[name](), expected[name]);
    if (expected.predict)
      expectAsPrinted([runJson('predict model.json case.txt').predictions[0].value], expected.predict[1]);
  });

  it('ex2 diverges at α = 0.072, and says why', ({ skip }) => {
    skip(...withoutReferenceData);
    const { status, stdout } = createSandbox().run(
      'fit',
      resolvePairPaths('ex2'),
      formatDescentOptions(0.072, 1500),
    );
    expect(status).toBe(2);
    expect(stdout).toMatch(/Diverged[^]*stability limit of 0\.07127[^]*--alpha 0\.0\d+/);
  });

  it('Filip opens as it is, and keeps 13 digits', ({ skip }) => {
    skip(...withoutReferenceData);
    const { terms } = createSandbox().runJson('fit', [resolveReferencePath('nist/Filip.dat')], '--degree 10');
    expect(terms[0].estimate / -1467.4896142298).toBeCloseTo(1, 12);
    expect(terms[10].standardError / 0.896632837373868e-5).toBeCloseTo(1, 12);
  });
});
