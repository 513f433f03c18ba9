import type { StepSetup } from '#shared/documents/lesson/lesson';
import { penguins } from '../workbooks/data-sets';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createLogisticSetup = (columns: string[], overrides: Partial<StepSetup> = {}) =>
  createSetup({ model: createModel('sex', columns, { family: 'logistic' }), ...overrides });
const bothPredictors = ['beak_depth', 'body_mass'];

export default {
  files: penguins.files,
  notes: penguins.notes,
  steps: [
    createStep({
      title: 'Predict a probability',
      setup: createLogisticSetup(['beak_depth'], { run: { solver: 'gradient', scale: true, iterations: 0 } }),
      text: dedent`
        Is this penguin male? A line could answer 1.4 or −0.2, so we bend it to stay between 0 and 1:

        $$h = \frac{1}{1 + e^{-(\theta_0 + \theta_1 x)}}$$

        At $\theta = 0$ every answer is ½. A penguin costs −ln of the probability given to its true sex, so
        $J = \ln 2 = 0.693$.

        **Set Steps to 50.**
      `,
      goal: createGoal(['cost', 'below', 0.621]),
      explanation: dedent`
        Deeper beaks are more often male, and the curve passes ½ at 17.1 mm. But the cost fell only to 0.620, and
        that rule is right for just 61% of them.
      `,
    }),
    createStep({
      title: 'A second measurement',
      setup: createLogisticSetup(['beak_depth']),
      text: dedent`
        Three species are mixed here, and the heaviest has the shallowest beaks. Depth means little until we
        know the bird’s size.

        Under Model, **tick body_mass** as well.
      `,
      goal: createGoal(['bestCost', 'below', 0.25]),
      explanation: dedent`
        The plot now shows both measurements. The line is the **decision boundary**, where $h$ is exactly ½. It
        is straight because that is where $\theta_0 + \theta_1 x_1 + \theta_2 x_2 = 0$.

        It sorts 297 of the 333 penguins correctly: 89%.
      `,
    }),
    createStep({
      title: 'Watch the boundary settle',
      setup: createLogisticSetup(bothPredictors, {
        run: { solver: 'gradient', scale: true, learningRate: 1, iterations: 300 },
      }),
      text: dedent`
        **Drag the timeline** back to step 10 or earlier, then play it. Compare how far the boundary moves with
        how far the cost falls.
      `,
      goal: createGoal(['steps', 'at-most', 10]),
      explanation: dedent`
        The boundary is nearly in place after a few steps, yet the cost goes on falling. $\theta$ is growing,
        which makes the model *surer* of the penguins on each side.
      `,
    }),
    createStep({
      title: 'Choose your mistakes',
      setup: createLogisticSetup(bothPredictors, {
        view: 'statistics',
        statistics: { section: 'classification' },
      }),
      text: dedent`
        Calling a penguin male from $h = 0.5$ gets 18 females and 18 males wrong.

        Suppose that you must catch males for a study, and a female is a wasted trip. **Raise the threshold**
        to 0.9.
      `,
      goal: createGoal(['threshold', 'at-least', 0.9]),
      explanation: dedent`
        At 0.9 only 2 females are taken for males, but 58 males are passed over. The model has not changed. The
        threshold is your decision, and depends on what each mistake costs.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createLogisticSetup(bothPredictors, {
        view: 'statistics',
        statistics: { section: 'coefficients' },
      }),
      text: dedent`
        - Logistic regression is a linear model for the logarithm of the **odds**, $h/(1 - h)$.
        - So each $e^\theta$ is an odds ratio. At the same mass, one more millimetre of beak multiplies the odds
          of a male by 7.6.
        - The cost punishes being sure and wrong.
        - The model gives probabilities. A threshold turns them into decisions.
      `,
    }),
  ],
} satisfies WorkbookSource;
