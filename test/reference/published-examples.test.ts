import { describe, expect, test } from 'vitest';
import { getCostProperties } from '#shared/solvers/requirements';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { createExampleEngine } from '../support/engine/test-engine';
import octave from './published-octave.json';

describe.each([
  ['linear', ['0.3000000', '0.8600000']],
  ['logistic', ['-3.4931826', '2.9402209']],
])('the small %s example', (family, theta) => {
  const openExample = () => createExampleEngine(`small-${family}.dat`);
  const runs = listApplicableSolvers(getCostProperties({ family })).flatMap((solver) =>
    [true, false].map((scale) => ({ solver, scale })),
  );

  test.each(runs)('$solver converges on it on automatic settings (scaled: $scale)', async (settings) => {
    const run = await (await openExample()).run(settings);
    expect(run.theta.map((value) => value.toFixed(7))).toEqual(theta);
    expect(run.status).toBe('converged');
  });

  test.each(Object.entries(octave.paths[family]))(
    '%s takes the steps that Octave takes',
    async (solver, expected) => {
      const iterations = solver === 'newton' ? 2 : 25;
      const run = await (await openExample()).run({ solver, scale: false, learningRate: 0.05, iterations });
      expect(run.theta).toEqual(expected.map((value) => expect.closeTo(value, 12)));
    },
  );
});

describe.each(octave.exercises)(
  'a student’s code in Octave (logistic: $logistic, $features, λ = $ridge)',
  ({ logistic, ridge, thetas, ...exercise }) => {
    test.each(Object.entries(thetas))('%s is recognised from its θ', async (name, theta) => {
      const engine = await createExampleEngine(logistic ? 'small-logistic.dat' : 'small-linear.dat', {
        ridge,
      });
      const { matches, message } = await engine.runQuery('checkTheta', { ...exercise, theta });
      // Scaling by the population standard deviation is a convention, not a mistake.
      const isPopulation = name === 'population-deviation';
      const code = isPopulation ? 'correct' : name;
      expect(message.includes('population standard deviation')).toBe(isPopulation);
      // A scaled feature is orthogonal to the ones, so the order of the updates does not show.
      const equivalent = ['correct', 'sequential-update'];
      const expected = exercise.features !== 'raw' && equivalent.includes(code) ? equivalent : [code];
      // With balanced classes Σ(h − y) is 0 at θ = 0, so a gradient that omits x leaves θ there.
      if (theta.split(' ').every((value) => Number(value) === 0)) expected.unshift('unmoved');
      expect(matches.map((match) => match.name)).toEqual(expected);
    });
  },
);
