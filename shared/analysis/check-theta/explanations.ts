import { getFamily, getLink, getLoss } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import type { Deviation } from './conventions';
import type { MistakeName } from './mistakes';

export interface Explanation {
  title: string;
  why: string;
  /** The corrected lines. X has its column of ones, and h holds the predictions. */
  code: { octave: string; python: string };
}

const loop = { octave: 'for step = 1:steps', python: 'for step in range(steps):' };
const scalings: Record<Deviation, Explanation['code']> = {
  sample: {
    octave: 'x = (x - mean(x)) ./ std(x);',
    python: 'x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)',
  },
  population: {
    octave: 'x = (x - mean(x)) ./ std(x, 1);',
    python: 'x = (x - x.mean(axis=0)) / x.std(axis=0)',
  },
};

/** Translates one line of the scripts' notation. */
const translateLine = (line: string): Explanation['code'] => ({
  octave: `${line.replaceAll('@', '*').replaceAll('normalCdf', 'normcdf')};`,
  python: line
    .replaceAll("'", '.T')
    .replace(/\.([*/])/g, '$1')
    .replaceAll('.^', '**')
    .replace(/\b(exp|sqrt|pi)\b/g, 'np.$1')
    .replaceAll('normalCdf', 'scipy.stats.norm.cdf'),
});

export function explainMistake(mistake: MistakeName, spec: ModelSpec, deviation: Deviation): Explanation {
  const { mean, derivative } = getLink(spec).scriptExpressions;
  const { slope, variance } = getFamily(spec).scriptExpressions;
  const eta = spec.offset === undefined ? 'X @ theta' : '(X @ theta + offset)';
  const factor =
    !slope && getLoss(spec).computeCurvature && derivative!(eta) + (variance ? ` ./ (${variance('h')})` : '');
  const errors = [(spec.weights ?? spec.trials) && 'w', slope ? 'row_slope(h, y)' : '(h - y)', factor].filter(
    Boolean,
  );
  const sum = `X' @ ${errors.length > 1 ? `(${errors.join(' .* ')})` : errors[0]}`;
  const slopes = spec.intercept
    ? { octave: '[0; theta(2:end)]', python: 'np.r_[0, theta[1:]]' }
    : translateLine('theta');
  const { octave, python } = translateLine(
    `theta = theta - (alpha / m) * ${spec.ridge > 0 ? `(${sum} + lam * SLOPES)` : sum}`,
  );
  const update = {
    octave: octave.replace('SLOPES', slopes.octave.replace(/;$/, '')),
    python: python.replace('SLOPES', slopes.python),
  };
  const predict = translateLine(`h = ${mean(eta)}`);
  const scaling = scalings[deviation];
  const explanations: Record<MistakeName, Explanation> = {
    correct: { title: 'Correct code', why: 'This is what batch gradient descent gives.', code: update },
    unmoved: {
      title: 'θ never moved',
      why: 'Check that the loop runs, that the update is assigned to θ, that the function returns the new θ, and that 1/m is not an integer division.',
      code: update,
    },
    'sequential-update': {
      title: 'θ₁ updated using the new θ₀',
      why: 'Each θⱼ is changed before the next one’s gradient is worked out. Find the whole gradient from the old θ, then change all of θ at once.',
      code: update,
    },
    'not-multiplied-by-x': {
      title: 'Gradient not multiplied by x',
      why: 'Every θⱼ moves by the mean error, so they all move together. For θⱼ, multiply each row’s error by its xⱼ before summing.',
      code: update,
    },
    'sum-never-reset': {
      title: 'Sum never reset',
      why: 'The sum of errors is carried from one iteration into the next. Set it to zero at the top of each iteration.',
      code: {
        octave: `${loop.octave}\n  total = zeros(size(theta));`,
        python: `${loop.python}\n    total = np.zeros_like(theta)`,
      },
    },
    'two-over-m': {
      title: '2/m in the gradient',
      why: 'This is the same as doubling α, so it heads for the same optimum. With J = Σ(h − y)²/2m, the 2 from the square cancels the ½.',
      code: update,
    },
    'missing-one-over-m': {
      title: 'Missing 1/m',
      why: 'The errors are summed but not averaged. That is the same as multiplying α by the number of rows, which usually diverges.',
      code: update,
    },
    'one-over-two-m': {
      title: '1/2m in the gradient',
      why: 'This is the same as halving α. The ½ belongs to the cost, and cancels in the gradient.',
      code: update,
    },
    'wrong-sign': {
      title: 'Wrong sign',
      why: 'The step goes uphill. Either subtract the gradient of h − y, or add that of y − h, but do not mix the two.',
      code: update,
    },
    'no-ones': {
      title: 'No column of ones',
      why: 'Without it θ₀ is never learnt, and the fit is forced through the origin.',
      code: { octave: 'X = [ones(m, 1), x];', python: 'X = np.column_stack([np.ones(m), x])' },
    },
    'stale-predictions': {
      title: 'Predictions computed outside the loop',
      why: 'h never changes, so the first step is repeated for ever. Work h out again from the new θ in every iteration.',
      code: {
        octave: `${loop.octave}\n  ${predict.octave}`,
        python: `${loop.python}\n    ${predict.python}`,
      },
    },
    'one-step-more': {
      title: 'One step too many',
      why: 'The update is right, but the loop runs once more than it should, as 0:steps and range(steps + 1) do.',
      code: loop,
    },
    'one-step-fewer': {
      title: 'One step too few',
      why: 'The update is right, but the loop runs once less than it should, as 2:steps and range(1, steps) do.',
      code: loop,
    },
    'swapped-x-and-y': {
      title: 'x and y swapped',
      why: 'This θ predicts x from y. Check which column, or which file, goes into each.',
      code: { octave: 'x = data(:, 1); y = data(:, 2);', python: 'x, y = data[:, 0], data[:, 1]' },
    },
    'scaled-read-as-raw': {
      title: 'Scaled θ read as raw',
      why: 'This θ is right for the scaled features, and not in the data’s units. Convert it back, or scale new inputs in the same way before predicting.',
      code: {
        octave: 'slopes = theta(2:end) ./ sigma(:);\ntheta = [theta(1) - mu * slopes; slopes];',
        python: 'slopes = theta[1:] / sigma\ntheta = np.r_[theta[0] - mu @ slopes, slopes]',
      },
    },
    'not-scaled': {
      title: 'Features not scaled',
      why: 'The loop ran on the raw features. Check that X is built from the scaled ones.',
      code: scaling,
    },
    'penalised-intercept': {
      title: 'Penalised intercept',
      why: 'The penalty is applied to θ₀ as well. It covers θ₁ onwards only.',
      code: update,
    },
    'no-penalty': {
      title: 'Penalty left out of the gradient',
      why: 'This is the θ for λ = 0. The gradient needs (λ/m)θⱼ added, for θ₁ onwards.',
      code: update,
    },
    'no-sigmoid': {
      title: `Forgotten ${getFamily(spec).hasClasses ? 'sigmoid' : 'inverse link'}`,
      why: `h is θᵀx itself, so this is a linear regression. It should be ${getLink(spec).labels.formatInverse('θᵀx')}.`,
      code: predict,
    },
  };
  return explanations[mistake];
}
