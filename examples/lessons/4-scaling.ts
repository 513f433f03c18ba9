import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { RunSettings } from '#shared/solvers/run-settings';
import { penguins } from '../workbooks/data-sets';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createDescentSetup = (run: Partial<RunSettings>, overrides: Partial<StepSetup> = {}) =>
  createSetup({
    model: createModel('body_mass', ['flipper_length']),
    run: { solver: 'gradient', scale: false, iterations: 1000, ...run },
    ...overrides,
  });

export default {
  files: penguins.files,
  notes: penguins.notes,
  steps: [
    createStep({
      title: 'An ordinary α blows up',
      setup: createDescentSetup({ learningRate: 0.01 }),
      text: dedent`
        We predict a penguin’s mass in grams from its flipper length, which is about 200 mm. $\alpha = 0.01$
        was safe for the children’s heights. Here it diverges at once.

        **Find an α that does not diverge**, and leave Scale features off.
      `,
      goal: createGoal(
        ['outcome', 'is', 'iteration-limit'],
        ['cost', 'below', 200_000],
        ['scaling', 'is', 'off'],
      ),
      explanation: dedent`
        It has to be below 0.0000493. A small change of slope is multiplied by 200 in every prediction, so the
        cost is very steep in that direction.
      `,
    }),
    createStep({
      title: 'Patience does not help',
      setup: createDescentSetup({ learningRate: 0.00002 }),
      text: dedent`
        The run is stable, but its line is too flat. The best fit’s intercept is −5,781, and the run’s is −0.46.

        **Set Steps to 100,000.**
      `,
      goal: createGoal(['steps', 'at-least', 100_000]),
      explanation: dedent`
        The intercept has reached −56: one hundredth of the way. This valley curves 8 million times as sharply
        across as along.
      `,
    }),
    createStep({
      title: 'Change the units',
      setup: createDescentSetup({}),
      text: dedent`
        Measure each flipper from the average one, in standard deviations:

        $$z = \frac{x - 200.9}{14.06}$$

        α is now on Auto. **Tick Scale features**, and watch the contours.
      `,
      goal: createGoal(['scaling', 'is', 'on'], ['outcome', 'is', 'converged']),
      explanation: dedent`
        The valley became a round bowl, and the run converged in under 100 steps. The line through the penguins
        is the same best fit as before. Only the route to it has changed.
      `,
    }),
    createStep({
      title: 'Straight to the bottom',
      setup: createDescentSetup({ scale: true, learningRate: 0.1 }, { plots: { equalAspect: true } }),
      text: dedent`
        In a round bowl, downhill points straight at the bottom.

        **Find an α** that converges in ten steps or fewer.
      `,
      goal: createGoal(
        ['outcome', 'is', 'converged'],
        ['steps', 'at-most', 10],
        ['solver', 'is', 'gradient'],
      ),
      explanation: dedent`
        The curvature is about 1 in every direction, so with $\alpha = 1$ the very first step covers more than
        99% of the distance.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createDescentSetup(
        { scale: true },
        { view: 'optimiser', plots: { compareScaling: true, equalAspect: true } },
      ),
      text: dedent`
        Here are both landscapes. The **condition number** is the sharpest curvature divided by the gentlest,
        and the steps needed grow in proportion to it.

        - Subtracting the mean removes the valley’s tilt, and dividing by the deviation evens out its width.
        - The solver finds a *scaled* $\theta$. Convert it back before you use it on raw data.
        - Scaling cannot round a valley that comes from two predictors that move together.
      `,
    }),
  ],
} satisfies WorkbookSource;
