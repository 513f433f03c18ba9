/** The expected answers of questions, against r/answers.R. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answerQuantityNames } from '#shared/documents/lesson/answer-quantities';
import { createQuantity } from '#shared/documents/lesson/create-question';
import { familyNames } from '#shared/families/registry';
import { createModel } from '../../examples/workbooks/workbook-source';
import { openPaths } from '../support/engine/memory-files';
import { createTestEngine } from '../support/engine/test-engine';
import { resolveRDataPath } from '../support/r-fits';

const expected = JSON.parse(readFileSync(new URL('answers-expected.json', import.meta.url), 'utf8'));
const { runQuery } = await createTestEngine(openPaths([resolveRDataPath('training.csv')]));
const values = [
  { column: 'age', value: 4.5 },
  { column: 'site', value: 'west' },
];
const line = createModel('height', ['age']);
const descent = { solver: 'gradient', scale: false, learningRate: 0.02, iterations: 3 };
const defaults = { model: line, run: descent, statistics: { confidenceLevel: 0.9 } };
const equation = createModel('height', ['age'], {
  intercept: false,
  equation: { text: 'height = a * age^b', parameters: [] },
});

const computeAnswer = (quantity, state = {}) =>
  runQuery('getExpectedAnswer', { ...defaults, ...state, quantity });

function checkAnswer(text, quantity, state = {}, tolerance = { kind: 'relative', value: 0.001 }) {
  const question = { kind: 'number', key: { quantity, tolerance } };
  return runQuery('getAnswerCheck', { ...defaults, ...state, question, text: String(text) });
}

test.each([
  [
    'linear',
    createModel('height', ['age', 'site'], { terms: [['age'], ['site'], ['age', 'site']] }),
    { parameter: 'age:site=west' },
    1e-10,
  ],
  ['logistic', createModel('cured', ['age', 'site'], { family: 'logistic' }), { parameter: 'age' }, 1e-8],
  ['poisson', createModel('survived', ['age', 'site'], { family: 'poisson' }), { parameter: 'age' }, 1e-8],
  [
    'multinomial',
    createModel('site', ['age'], { family: 'multinomial' }),
    { parameter: 'age', class: 'west' },
    1e-5,
  ],
  ['equation', equation, { parameter: 'b' }, 1e-5],
])('the quantities of a %s fit are those of R', async (fitName, model, term, tolerance) => {
  for (const [name, value] of Object.entries(expected[fitName]))
    expect(
      Math.abs((await computeAnswer({ name, values, ...term }, { model })) / value - 1),
      name,
    ).toBeLessThan(tolerance);
});

test('every quantity of every family and penalty is a number, or has a reason', async () => {
  const responses = {
    logistic: 'cured',
    poisson: 'survived',
    'negative-binomial': 'survived',
    multinomial: 'site',
    'one-vs-all': 'site',
    ordinal: 'site',
  };
  const models = [
    ...familyNames.map((family) => createModel(responses[family] ?? 'height', ['age'], { family })),
    ...[{ ridge: 1 }, { lasso: 0.1 }].map((penalty) => ({ ...line, ...penalty })),
    createModel('cured', ['age'], { family: 'logistic', firth: true }),
    equation,
  ];
  for (const model of models) {
    const options = await runQuery('getQuantityOptions', { model, values: [] });
    const state = {
      model,
      run: { solver: model.lasso ? 'proximal' : 'gradient', scale: true, iterations: 5 },
    };
    const definedNames = [];
    for (const name of answerQuantityNames) {
      const check = await checkAnswer('-98765', createQuantity(name, options), state).catch((error) => error);
      if (check instanceof Error) expect(check.notice?.code, check.stack).toBe('answer-undefined');
      else if (check.status === 'incorrect' && Number.isFinite(check.expected)) definedNames.push(name);
    }
    expect(definedNames, JSON.stringify(model)).toEqual(
      expect.arrayContaining([
        'estimate',
        'bestCost',
        'rowCount',
        'prediction',
        'theta',
        'scaledTheta',
        'cost',
      ]),
    );
  }
});

test.each([
  [{ name: 'estimate', parameter: 'mass' }, {}, 'This step’s model has no term mass.'],
  [
    { name: 'pValue', parameter: 'age' },
    { model: { ...line, ridge: 1 } },
    /does not apply to this step\. With ridge/,
  ],
  [{ name: 'prediction', values: [] }, {}, 'The case has no value for age.'],
  [
    { name: 'prediction', values: [{ column: 'site', value: 'moon' }] },
    { model: createModel('height', ['site']) },
    'site cannot be moon',
  ],
  [{ name: 'scaledTheta', parameter: 'age' }, {}, 'Its run is not scaled.'],
  [{ name: 'cost', steps: 500 }, { run: { ...descent, learningRate: 5 } }, 'The run diverges after'],
  [
    { name: 'estimate', parameter: 'months' },
    { model: createModel('height', ['age', 'months']) },
    /^months: /,
  ],
])('%j gives the reason that it is undefined', async (quantity, state, reason) => {
  await expect(computeAnswer(quantity, state)).rejects.toThrow(reason);
});

describe('a question about the run', () => {
  const { raw, doubled, scaled, population, deviation } = expected.descent;
  const slope = { name: 'theta', parameter: 'age', steps: 7 };
  const scaledRun = { run: { ...descent, scale: true } };

  test.each([3, 7, 100, undefined])(
    'has the θ and cost of R’s loop when the step runs %s iterations',
    async (iterations) => {
      const run = { ...descent, iterations };
      expect(await computeAnswer(slope, { run })).toBeCloseTo(raw.slope, 12);
      expect(await computeAnswer({ name: 'cost', steps: 7 }, { run })).toBeCloseTo(raw.cost, 12);
    },
  );

  test('has scaled θ in both units, and accepts either standard deviation', async () => {
    const scaledSlope = { ...slope, name: 'scaledTheta' };
    expect(await computeAnswer(scaledSlope, scaledRun)).toBeCloseTo(scaled.slope, 12);
    expect(await computeAnswer(slope, scaledRun)).toBeCloseTo(scaled.slope / deviation, 12);
    expect(Math.abs(population.slope / scaled.slope - 1)).toBeGreaterThan(0.001);
    expect(await checkAnswer(population.slope, scaledSlope, scaledRun)).toMatchObject({ status: 'correct' });
  });

  test('names the mistake that gives a wrong θ or cost', async () => {
    const check = { status: 'incorrect', mistakes: [{ name: 'two-over-m' }] };
    const tolerance = { kind: 'relative', value: 1e-5 };
    expect(await checkAnswer(doubled.slope.toPrecision(7), slope, {}, tolerance)).toMatchObject(check);
    expect(
      await checkAnswer(doubled.cost.toPrecision(7), { name: 'cost', steps: 7 }, {}, tolerance),
    ).toMatchObject(check);
    expect(await checkAnswer(42, slope)).toMatchObject({ status: 'incorrect', mistakes: [] });
  });
});

test('an answer is correct up to its tolerance, and another quantity is recognised', async () => {
  const { rowCount, rSquared, adjustedRSquared } = expected.linear;
  const tolerance = { kind: 'absolute', value: 0.1 };
  const getStatus = async (text) => (await checkAnswer(text, { name: 'rowCount' }, {}, tolerance)).status;
  expect(await Array.fromAsync([`${rowCount}.1`, `${rowCount}.11`, ' ', 'many'], getStatus)).toEqual([
    'correct',
    'incorrect',
    'blank',
    'unreadable',
  ]);

  const state = {
    model: createModel('height', ['age', 'site'], { terms: [['age'], ['site'], ['age', 'site']] }),
  };
  expect(await checkAnswer(`${100 * rSquared}%`, { name: 'rSquared' }, state)).toMatchObject({
    status: 'correct',
  });
  expect(await checkAnswer(adjustedRSquared, { name: 'rSquared' }, state)).toMatchObject({
    mistakes: [{ name: 'other-quantity:adjustedRSquared' }],
  });
});

test.each([
  ['1', 'correct'],
  ['0', 'incorrect'],
  ['2', 'unreadable'],
  ['', 'blank'],
])('the choice “%s” is %s', async (text, status) => {
  const question = { kind: 'choice', choices: ['a', 'b'], key: { choiceIndex: 1 } };
  expect(await runQuery('getAnswerCheck', { ...defaults, question, text })).toMatchObject({ status });
});
