import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { ModelSpec } from '#shared/model/model-spec';
import { penguins } from '../workbooks/data-sets';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createSpeciesSetup = (
  columns: string[],
  model: Partial<ModelSpec> = {},
  overrides: Partial<StepSetup> = {},
) =>
  createSetup({ model: createModel('species', columns, { family: 'multinomial', ...model }), ...overrides });
const bothPredictors = ['beak_length', 'flipper_length'];

export default {
  files: penguins.files,
  notes: penguins.notes,
  steps: [
    createStep({
      title: 'A probability for each class',
      setup: createSpeciesSetup(
        ['flipper_length'],
        {},
        { run: { solver: 'gradient', scale: true, iterations: 0 } },
      ),
      text: dedent`
        Which of three species is this penguin? Give each species its own line $\eta_k = \theta_{k0} + \theta_{k1} x$,
        and let the **softmax** turn the three numbers into probabilities that sum to 1:

        $$h_k = \frac{e^{\eta_k}}{e^{\eta_1} + e^{\eta_2} + e^{\eta_3}}$$

        At $\theta = 0$ every species gets ⅓, so $J = \ln 3 = 1.099$.

        **Set Steps to 200.**
      `,
      goal: createGoal(['cost', 'below', 0.47]),
      explanation: dedent`
        Long flippers mean a Gentoo, and short ones an Adelie. Chinstraps lie between them, and are the most
        probable species only in a narrow range.

        Adding one number to every $\eta$ would change nothing, so Adelie’s is held at 0. It is the **reference**.
      `,
    }),
    createStep({
      title: 'Decision regions',
      setup: createSpeciesSetup(['flipper_length']),
      text: dedent`
        Flippers hardly tell a Chinstrap from an Adelie, but beaks do.

        Under Model, **tick beak_length** as well.
      `,
      goal: createGoal(['bestCost', 'below', 0.12]),
      explanation: dedent`
        Each colour is where one species is the most probable. Two species are level where their $\eta$ are equal, so
        every boundary is straight, and the three meet at one point.

        The model names 328 of the 342 penguins correctly. The confusion matrix, under Statistics, shows the other 14.
      `,
    }),
    createStep({
      title: 'One against all',
      setup: createSpeciesSetup(bothPredictors),
      text: dedent`
        There is a simpler way: fit one logistic model for each species against all the rest, and believe the surest.

        Open the arrow beside Logistic, and **choose One-vs-all**.
      `,
      goal: createGoal(['family', 'is', 'one-vs-all']),
      explanation: dedent`
        The regions are much the same. But the three models were fitted apart, so their probabilities need not sum to
        1, and are divided by their sum. The cost is now that of three models, and cannot be compared with the last.
      `,
    }),
    createStep({
      title: 'Too easy',
      setup: createSpeciesSetup(['beak_length', 'beak_depth']),
      text: dedent`
        With beak depth in place of flipper length, the species overlap only a little. Add **body_mass**, and the model
        can name every penguin without a mistake.
      `,
      goal: createGoal(['bestFit', 'is', 'separated']),
      explanation: dedent`
        The classes are **separated**: doubling $\theta$ always makes the model surer and the cost lower, so there is
        no best fit. Ridge puts a price on a large $\theta$, and gives the cost a minimum again.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSpeciesSetup(
        bothPredictors,
        {},
        { view: 'statistics', statistics: { section: 'coefficients' } },
      ),
      text: dedent`
        - Multinomial regression has a linear predictor for each class but the reference.
        - Each $e^\theta$ is an odds ratio against the reference. At the same flipper length, one more millimetre of
          beak multiplies the odds of a Chinstrap rather than an Adelie by 3.8.
        - Another reference changes the coefficients, but not the probabilities.
        - Where classes have an order, such as grades, an ordinal model needs only one slope for each predictor.
      `,
    }),
  ],
} satisfies WorkbookSource;
