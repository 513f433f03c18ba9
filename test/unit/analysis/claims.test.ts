/** Parses the claims in the sentences of seeded models, and checks each against a dense reference fit. */
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultValidation, generateSplits } from '#shared/analysis/validation/splits';
import { noopContext } from '#shared/base/task-context';
import { createRandomIntegers } from '#shared/numeric/random';
import { denseFamilies, computeDenseDot, evaluateTerm, fitDense } from '../../support/dense-glm';
import { deriveColumns, simulateModel } from '../../support/simulated-models';
import { openCsvText } from '../../support/statistics-fixtures';

const MODEL_COUNT = Number(process.env.CLAIM_MODELS ?? 60);
const NUMBER = String.raw`(−?[\d.,]*\d(?:e−?\d+)?)`;
const parseNumber = (text) => Number(text.replaceAll('−', '-').replaceAll(',', ''));
const parseValue = (text) => (/^\d/.test(text) ? Number(text) : text);
const sumValues = (values) => values.reduce((total, value) => total + value, 0);
const matchPattern = (text, pattern) => new RegExp(pattern.replaceAll('#', NUMBER)).exec(text)?.slice(1);

/** Sentences give three significant digits or more. */
function expectNear(stated, expected, text, tolerance = 0.006) {
  expect(Math.abs(stated - expected), `${text} [${expected}]`).toBeLessThanOrEqual(
    tolerance * Math.abs(expected) + 1e-6,
  );
}

/** Fits every term, redundant ones too. The dense fit has no Firth penalty, so `estimates` overrides its θ. */
function createReference(model, names, estimates) {
  const link = model.link ?? { linear: 'identity', logistic: 'logit', poisson: 'log' }[model.family];
  const family = denseFamilies[link];
  const getResponse = ({ y, n }) =>
    model.responseTransform ? Math[model.responseTransform](y) : model.trials ? y / n : y;
  const getWeight = ({ w, n }) => (model.weights ? w : 1) * (model.trials ? n : 1);
  const getTerms = (row) => names.map((name) => evaluateTerm(name, row));
  const penalties = names.map((name) => (name === 'intercept' ? 0 : (model.ridge ?? 0)));
  function fitRows(rows) {
    const theta =
      estimates ??
      fitDense(family, rows.map(getTerms), rows.map(getResponse), rows.map(getWeight), penalties);
    return (row) => computeDenseDot(getTerms(row), theta);
  }
  const sumLosses = (rows, getEta) =>
    sumValues(rows.map((row) => getWeight(row) * family.loss(family.mean(getEta(row)), getResponse(row))));
  return { link, family, fit: fitRows, sumLosses, getWeight };
}

/** The change in η that a sentence states. */
function readChange(sentence, link) {
  const [factor] = matchPattern(sentence, 'multiplied by #') ?? [];
  const [amount, percent, direction] = matchPattern(sentence, ' #(%?) (higher|lower)') ?? [];
  const size = factor ? NaN : parseNumber(amount) * (direction === 'lower' ? -1 : 1);
  const isRatio = Boolean(factor || percent);
  expect(sentence).toMatch(
    {
      identity: isRatio ? / y is typically/ : /y\)? is .* on average/,
      logit: /the odds that/,
      probit: /z-score/,
      log: /expected count/,
    }[link],
  );
  return factor ? Math.log(parseNumber(factor)) : percent ? Math.log1p(size / 100) : size;
}

/** "x is 0 and town is a" as a partial row. */
const readConditions = (text) =>
  Object.fromEntries(
    [...text.matchAll(/(\w+) is (\w+)/g)].map(([, name, value]) => [name, parseValue(value)]),
  );

/** The row with `name`, such as `sqrt(x)`, moved by `step` on its own scale. */
function moveRow(row, name, step) {
  const [, transform, column] = /^(?:(\w+)\()?(\w+)/.exec(name);
  const value = evaluateTerm(name, row) + step;
  return { ...row, [column]: transform === 'log' ? Math.exp(value) : transform ? value ** 2 : value };
}

/** Checks a sentence that states how one variable changes the slope or the contrast of another. */
function checkInteraction(sentence, getEta, base) {
  const setValues = (row, [name, ...values]) =>
    values.map((value) => ({ ...row, [name]: parseValue(value) }));
  const levels = matchPattern(sentence, '^Where (\\w+) is (\\w+) rather than (\\w+),');
  const [amount = '1', name] =
    matchPattern(sentence, '^For each (?:doubling|extra (?:# units|unit)) of (\\S+),') ?? [];
  const [to, from] = levels
    ? setValues(base, levels)
    : [moveRow(base, name, sentence.includes('doubling') ? base[name] : parseNumber(amount)), base];
  const [along] = matchPattern(sentence, ' along (\\S+) is') ?? [];
  const computeEffect = (row) => {
    const [start, end] = along
      ? [row, moveRow(row, along, 1)]
      : setValues(row, matchPattern(sentence, ' as (\\w+) goes from (\\w+) to (\\w+)'));
    return getEta(end) - getEta(start);
  };
  const [size, direction] = matchPattern(sentence, ' is # (higher|lower)');
  expectNear(
    parseNumber(size) * (direction === 'lower' ? -1 : 1),
    computeEffect(to) - computeEffect(from),
    sentence,
  );
}

/** Returns the kind of claim that it checked. */
function checkSentence(
  { sentence, estimate, confidenceInterval, ratioInterval },
  getEta,
  { link, family },
  rows,
) {
  const base = { ...rows[5], ...readConditions(matchPattern(sentence, ', if (.*?)\\.( |$)')?.[0] ?? '') };
  const deriveRow = /includes the effect of/.test(sentence) ? deriveColumns : (row) => row;
  const checkContrast = (from, to) =>
    expectNear(readChange(sentence, link), getEta(deriveRow(to)) - getEta(deriveRow(from)), sentence);
  const getEtaAt = (row, name, step) => getEta(moveRow(row, name, step));
  const [, includedValue] = matchPattern(sentence, '(ratio’s )?interval includes (\\d)') ?? [];
  if (includedValue) {
    const [lower, upper] = includedValue === '1' ? ratioInterval : confidenceInterval;
    expect([lower < includedValue && includedValue < upper, includedValue], sentence).toEqual([
      true,
      ratioInterval ? '1' : '0',
    ]);
  }

  let parts;
  if (/, the (slope of|change in) .* (higher|lower)/.test(sentence)) {
    checkInteraction(sentence, getEta, base);
    return 'interaction';
  }
  if ((parts = matchPattern(sentence, '^Where (\\w+) is (\\w+) rather than (\\w+),'))) {
    const [to, from] = parts.slice(1).map((value) => ({ ...base, [parts[0]]: parseValue(value) }));
    checkContrast(from, to);
    return 'comparison';
  }
  if ((parts = matchPattern(sentence, '^For each (?:doubling|extra (?:# units|unit)) of (\\S+),'))) {
    expect(parts[1], sentence).not.toBe('flag');
    const isDoubling = sentence.includes('doubling');
    checkContrast(base, moveRow(base, parts[1], isDoubling ? base[parts[1]] : parseNumber(parts[0] ?? '1')));
    return 'slope';
  }
  if ((parts = matchPattern(sentence, '^(?:When|Where) (.*?), the .* is #\\.'))) {
    const origin = { x: 0, z: 0, flag: 0, twin: 0, town: 'a', region: 'north' };
    const row = { ...origin, ...readConditions(parts[0]) };
    // Where "every other term is 0", a logarithm's x is 1, and no other category has a level with a term.
    const eta = [row, { ...row, x: 1 }].map(getEta).find(Number.isFinite);
    expectNear(parseNumber(parts[1]), family.mean(eta), sentence);
    return 'level';
  }
  if ((parts = matchPattern(sentence, '^The slope of .* along (\\S+) where (.*?)\\. '))) {
    const row = { ...base, ...readConditions(parts[1]) };
    const slope = (getEtaAt(row, parts[0], 1e-7) - getEta(row)) / 1e-7;
    expectNear(estimate, slope, sentence);
    return 'local slope';
  }
  if (
    (parts = matchPattern(sentence, '^Bends the fit (up|down)wards: .* along (\\S+) (?:rises|falls) by #'))
  ) {
    const curvature = getEtaAt(base, parts[1], 2) - 2 * getEtaAt(base, parts[1], 1) + getEta(base);
    expectNear(parseNumber(parts[2]) * (parts[0] === 'up' ? 1 : -1), curvature, sentence);
    return 'curvature';
  }
  expect(sentence).toMatch(/no meaning alone|^Lets the effect|no finite estimate|in every row/);
  return 'none';
}

async function checkVerdict({ verdict }, model, reference, rows) {
  const strata =
    model.family === 'logistic'
      ? Uint8Array.from(rows, ({ y, n }) => y / (model.trials ? n : 1) >= 0.5)
      : null;
  const pool = { rows: Int32Array.from(rows.keys()), strata };
  const nullReference = createReference(model, ['intercept']);
  const totals = { training: 0, heldOut: 0, nullModel: 0 };
  const totalWeight = sumValues(rows.map(reference.getWeight));
  for await (const split of generateSplits(pool, defaultValidation, createRandomIntegers(1), noopContext)) {
    const [training, heldOut] = [split.training, split.heldOut].map((indices) =>
      [...indices].map((index) => rows[index]),
    );
    const getEta = reference.fit(training);
    totals.training += reference.sumLosses(training, getEta) / totalWeight / 4;
    totals.heldOut += reference.sumLosses(heldOut, getEta) / totalWeight;
    totals.nullModel += reference.sumLosses(heldOut, nullReference.fit(training)) / totalWeight;
  }
  const { training, heldOut, nullModel } = totals;
  const ratio = heldOut / training;
  const [percent, direction] = matchPattern(verdict, 'is (\\d+)% (higher|lower)') ?? [];
  const [times] = matchPattern(verdict, 'is # times') ?? [];
  if (percent) expectNear(1 + ((direction === 'lower' ? -1 : 1) * percent) / 100, ratio, verdict, 0.01);
  else if (times) expectNear(parseNumber(times), ratio, verdict, 0.05);
  else
    expect(verdict).toMatch(
      ratio > 1000 ? /over 1,000 times/ : Math.abs(ratio - 1) <= 0.1 ? /about as well/ : /^$/,
    );
  const [statedError] = matchPattern(verdict, 'miss .* by about #') ?? [];
  if (statedError) expectNear(parseNumber(statedError), Math.sqrt(2 * heldOut), verdict);
  if (Math.abs(heldOut / nullModel - 1) > 1e-9)
    expect(/no worse/.test(verdict), verdict).toBe(heldOut > nullModel);
  if (/keeps most/.test(verdict)) expect(nullModel - heldOut).toBeGreaterThan((nullModel - training) / 2);
  if (/overfitting/.test(verdict)) expect(ratio).toBeGreaterThan(1.5);
}

function checkCase({ inputs, prediction, measures, arithmetic }, model, getEta, { family }) {
  const eta = getEta(Object.fromEntries(inputs.map(({ variable, value }) => [variable.column, value])));
  const expected =
    { log: Math.exp(eta), sqrt: Math.max(0, eta) ** 2 }[model.responseTransform] ?? family.mean(eta);
  expectNear(prediction.value, expected, 'the default case', 1e-6);
  expectNear(
    sumValues(arithmetic.steps.map(({ contribution }) => contribution)),
    eta,
    'its arithmetic',
    1e-6,
  );
  if (model.family !== 'logistic') return;
  const { value, meaning } = measures.at(-1);
  expectNear(parseNumber(matchPattern(meaning, ' is #\\.$')[0]), 1 - expected, meaning);
  if (Math.abs(eta) > 1e-6) expect(['1', 'success'].includes(value)).toBe(eta > 0);
}

function checkExplained(measures, model, reference, getEta, rows) {
  const explained = measures.find(({ label }) => label === 'R²' || label === 'Pseudo-R²');
  const getNullEta = model.intercept ? createReference(model, ['intercept']).fit(rows) : () => 0;
  // A perfect fit has a loss above 0 only for proportions.
  const saturated = sumValues(
    rows.map((row) =>
      model.trials ? reference.getWeight(row) * reference.family.loss(row.y / row.n, row.y / row.n) : 0,
    ),
  );
  const [loss, nullLoss] = [getEta, getNullEta].map(
    (getter) => reference.sumLosses(rows, getter) - saturated,
  );
  const stated = parseNumber(matchPattern(explained.meaning, '#%')[0]);
  expect(Math.abs(stated - 100 * Math.max(0, 1 - loss / nullLoss)), explained.meaning).toBeLessThan(0.11);
}

test(
  'the sentences, verdicts and predictions of seeded models are true',
  { timeout: 3000 * MODEL_COUNT },
  async () => {
    const kinds = new Set();
    async function checkModel(seed) {
      const { rows, csv, model } = simulateModel(seed);
      const { query } = await openCsvText(csv, model);
      const { terms, measures } = await query('getInference');
      const names = terms.map(({ name }) => name);
      const reference = createReference(
        model,
        names,
        model.firth ? terms.map(({ estimate }) => estimate ?? 0) : undefined,
      );
      const isSeparated = terms.some(({ diverges }) => diverges);
      // The limit under separation is the fit to the rows that are not separated.
      const getEta = reference.fit(isSeparated ? rows.filter(({ town }) => town !== 'd') : rows);
      for (const term of terms) kinds.add(checkSentence(term, getEta, reference, rows));
      if (isSeparated) return;
      checkExplained(measures, model, reference, getEta, rows);
      checkCase(await query('predictCase', { values: [] }), model, getEta, reference);
      const validation = await query('getValidation');
      if (!model.firth && !/Not scored/.test(validation.method))
        await checkVerdict(validation, model, reference, rows);
    }
    await fc.assert(fc.asyncProperty(fc.noShrink(fc.nat()), checkModel), { numRuns: MODEL_COUNT });
    expect([...kinds].sort()).toEqual([
      'comparison',
      'curvature',
      'interaction',
      'level',
      'local slope',
      'none',
      'slope',
    ]);
  },
);
