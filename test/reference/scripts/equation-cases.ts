/** Equations and error bars on simulated data, as cases in the form that cases.ts describes. */
import { createSampler } from '../../support/test-table';

const { normal } = createSampler(16);
const rows = Array.from({ length: 30 }, (_, row) => {
  const [time, error] = [row / 3, 0.05 + row / 300];
  return [time, (5 * Math.exp(-0.4 * time) + 1 + error * normal()).toFixed(4), error.toFixed(4)];
});
const files = { 'decay.csv': ['time,level,spread', ...rows].map((line) => `${line}\n`).join('') };
const decay = { text: 'level = a * exp(-k * time) + c', parameters: [] };
const model = { response: 'level', predictors: ['time'] };
const withErrors = { ...model, weights: 'spread', weightsAreSigma: true };

export const equationCases = Object.fromEntries(
  Object.entries({
    'a line with error bars': { model: withErrors },
    'a decay': { equation: decay },
    'a decay with error bars': { equation: decay, model: withErrors },
    'a dose response from 0': {
      equation: { text: 'log(level) = d + a / (1 + (time / c)^b)', parameters: [] },
    },
    'a decay on a bound': {
      equation: {
        ...decay,
        parameters: [
          { name: 'k', upper: 0.3 },
          { name: 'c', start: 0.9, fixed: true },
        ],
      },
    },
    ...Object.fromEntries(
      [
        { solver: 'gradient', scale: true, iterations: 30 },
        { solver: 'sgd', scale: true, iterations: 30 },
        { solver: 'bfgs', scale: true },
        { solver: 'newton', scale: false },
        { solver: 'gauss-newton', scale: false },
        { solver: 'levenberg-marquardt', scale: true },
      ].map((run) => [`a decay by ${run.solver}`, { equation: decay, run }]),
    ),
  }).map(([name, fit]) => [name, { files, model, ...fit }]),
);
