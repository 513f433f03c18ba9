import type { StepSetup } from '#shared/documents/lesson/lesson';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createPolynomialSetup = (degree: number, ridge = 0, overrides: Partial<StepSetup> = {}) =>
  createSetup({
    model: createModel('y', ['x'], { degree, ridge }),
    run: { solver: 'normal', scale: true },
    ...overrides,
  });
const validationView: Partial<StepSetup> = { view: 'statistics', statistics: { section: 'validation' } };

export default {
  files: ['curve.csv'],
  steps: [
    createStep({
      title: 'Too simple',
      setup: createPolynomialSetup(1),
      text: dedent`
        These 16 points are simulated: one smooth wave, plus noise. A straight line misses the bend at both ends.
        It **underfits**.

        A polynomial adds $x^2$, $x^3$ and so on as predictors. **Raise Degree** until the curve follows the wave.
      `,
      goal: createGoal(['rSquared', 'above', 0.85]),
      explanation: dedent`
        Degree 3 takes R², the share of the variation that is explained, from 0.73 to 0.88. If more is better,
        why stop?
      `,
    }),
    createStep({
      title: 'Too clever',
      setup: createPolynomialSetup(3),
      text: dedent`**Raise Degree** until R² passes 0.99. Look at the curve *between* the points.`,
      goal: createGoal(['rSquared', 'above', 0.99]),
      explanation: dedent`
        The curve passes close to every point, and swings wildly to do it. It has learnt the noise: it
        **overfits**.

        R² cannot warn you. Adding a term never lowers it.
      `,
    }),
    createStep({
      title: 'Test on unseen points',
      setup: createPolynomialSetup(10, 0, validationView),
      text: dedent`
        **Validation** hides a fifth of the points, fits the rest, and scores the hidden ones, five times over.

        Degree 10 has a cost of 0.0005 on points that it has seen, and 154 on the others.

        Find the plot of cost against degree, and **use the best degree**.
      `,
      goal: createGoal(['degree', 'is', 3]),
      explanation: dedent`
        The training cost only ever falls. The held-out cost falls and then climbs, and its lowest point is the
        model to trust.
      `,
    }),
    createStep({
      title: 'Or tame it with ridge',
      setup: createPolynomialSetup(10),
      text: dedent`
        Those swings take huge coefficients, some beyond 1,000. **Ridge** makes the model pay for them:

        $$J + \frac{\lambda}{2m}\sum_{j \ge 1} \theta_j^2$$

        Keep degree 10, and **raise Ridge λ** to somewhere between 0.1 and 1.
      `,
      goal: createGoal(['ridge', 'at-least', 0.1], ['ridge', 'at-most', 1], ['degree', 'at-least', 10]),
      explanation: dedent`
        The wave is back, with all ten powers still there. Try 100 as well: too much ridge flattens the curve,
        and it underfits again. Validation can choose $\lambda$ as it chose the degree.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createPolynomialSetup(10, 0.3, validationView),
      text: dedent`
        Validation’s choice here is $\lambda = 0.3$.

        - Both costs high: the model underfits. Add terms, or lower $\lambda$.
        - Training cost low and held-out cost high: it overfits. Remove terms, raise $\lambda$, or get more data.
        - Judge a model only on rows that it has not seen.

        With 16 points the verdict is itself noisy. Choose **Reshuffle** to see how much.
      `,
    }),
  ],
} satisfies WorkbookSource;
