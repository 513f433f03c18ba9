import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { ModelSpec } from '#shared/model/model-spec';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const run = { solver: 'newton', scale: true } as const;
const createCountSetup = (model: ModelSpec): StepSetup => createSetup({ model, run, view: 'statistics' });
const createRateSetup = (columns: string[], change: Partial<ModelSpec> = {}): StepSetup =>
  createCountSetup(
    createModel('deaths', [...columns, 'person_years'], {
      family: 'poisson',
      terms: columns.map((column) => [column]),
      offset: 'log(person_years)',
      ...change,
    }),
  );

export default {
  files: ['british-doctors.csv'],
  steps: [
    createStep({
      title: 'A model for counts',
      setup: createCountSetup(createModel('deaths', ['smoker'])),
      text: dedent`
        Doll and Hill followed British doctors for ten years, and counted deaths from coronary disease by age and
        smoking. A count is never negative, and a larger one varies more. A linear model knows neither.

        Open **Other kinds of model**, the arrow beside Logistic, and **choose Poisson**.
      `,
      goal: createGoal(['family', 'is', 'poisson']),
      explanation: dedent`
        The expected count is now $e^{\theta^\top x}$, so each $e^{\theta_j}$ is a ratio. Smokers had 6.24 times as many
        deaths. But there were also far more smokers.
      `,
    }),
    createStep({
      title: 'From counts to rates',
      setup: createCountSetup(createModel('deaths', ['smoker'], { family: 'poisson' })),
      text: dedent`
        person_years is how long each group was observed. Twice the time should give twice the deaths, so its
        logarithm belongs in the model with θ fixed at 1. That is an **offset**.

        Open the **Poisson** button in the sidebar, and **set Exposure to person_years**.
      `,
      goal: createGoal(['offset', 'is', 'on']),
      explanation: dedent`The model now describes deaths per person-year, and the **rate ratio** falls to 1.72.`,
    }),
    createStep({
      title: 'Adjust for age',
      setup: createRateSetup(['smoker']),
      text: dedent`
        The smokers were older, and age has a risk of its own.

        **Tick age** as a predictor.
      `,
      goal: createGoal(['predictors', 'is', 3], ['offset', 'is', 'on']),
      explanation: dedent`
        At equal ages the rate ratio is 1.50, from 1.22 to 1.85. But read the warning before you trust that interval.
      `,
    }),
    createStep({
      title: 'Too much scatter',
      setup: createRateSetup(['age', 'smoker']),
      text: dedent`
        A Poisson count has a variance equal to its mean. These counts lie much further from the fit than that allows:
        they are **overdispersed**, and the standard errors are too small.

        Choose **Estimate the dispersion** in the warning.
      `,
      goal: createGoal(['dispersion', 'is', 'on']),
      explanation: dedent`
        The estimates are the same, but the interval now runs from 0.71 to 3.19. The negative binomial is the other
        remedy: it adds a parameter for the extra variance, and still has a likelihood.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createRateSetup(['age', 'smoker'], {
        terms: [['age'], ['smoker'], ['I(age^2)'], ['age', 'smoker']],
      }),
      text: dedent`
        Here the scatter came from missing terms. With age² and age × smoker the deviance is 1.64, and the warning is gone.
        The rate ratio of smoking is 3.1 at age 40, and 0.9 at age 80.

        - A Poisson model multiplies: each $e^{\theta_j}$ is a rate ratio.
        - An offset turns counts into rates.
        - Overdispersion makes the standard errors too small.
        - Look for a missing term before you blame the distribution.
      `,
    }),
  ],
} satisfies WorkbookSource;
