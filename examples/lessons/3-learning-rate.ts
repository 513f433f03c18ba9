import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { RunSettings } from '#shared/solvers/run-settings';
import { heights } from '../workbooks/data-sets';
import {
  createGoal,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createDescentRun = (learningRate: number, iterations = 1500): RunSettings => ({
  solver: 'gradient',
  scale: false,
  learningRate,
  iterations,
});
const createSetupWithRate = (learningRate: number, overrides: Partial<StepSetup> = {}) =>
  createSetup({
    ...heights.setup,
    run: createDescentRun(learningRate),
    plots: { costAxis: 'log' },
    ...overrides,
  });

export default {
  files: heights.files,
  steps: [
    createStep({
      title: 'Too small',
      setup: createSetupWithRate(0.001),
      text: dedent`
        The **learning rate** $\alpha$ sets the size of every step. With $\alpha = 0.001$, 1,500 steps leave the
        cost at 0.0186. The best possible is 0.000431.

        You may not have more steps. **Raise α** with its slider until the run gets close.
      `,
      goal: createGoal(['cost', 'below', 0.00045], ['steps', 'at-most', 1500], ['scaling', 'is', 'off']),
      explanation: dedent`
        While $\alpha$ is small, twice the rate does the same work in half the steps. So why stop here?
      `,
    }),
    createStep({
      title: 'Too large',
      setup: createSetupWithRate(0.03),
      text: dedent`**Keep raising α** until something breaks.`,
      goal: createGoal(['outcome', 'is', 'diverged']),
      explanation: dedent`
        Each step now jumps across the valley and lands higher than it began. The slope there is steeper, so
        the next jump is longer still.

        If your own code ever prints NaN, suspect this first.
      `,
    }),
    createStep({
      title: 'Find the edge',
      setup: createSetupWithRate(0.072),
      text: dedent`
        $\alpha = 0.072$ diverges. **Type a slightly smaller α.** How large can it be and still get close?
      `,
      goal: createGoal(['learningRate', 'above', 0.069], ['cost', 'below', 0.005], ['scaling', 'is', 'off']),
      explanation: dedent`
        The edge is sharp, and it can be worked out. Across the valley the cost has curvature 27.99, so each step
        multiplies the distance from the floor by $1 - 27.99\,\alpha$.

        That passes −1 at $\alpha = 2/27.99$, or 0.07146: the **limit** marked on the slider.
      `,
    }),
    createStep({
      title: 'Compare three rates',
      setup: createSetupWithRate(0.007, { plots: { costAxis: 'excess' } }),
      text: dedent`
        The lower plot now shows how far the cost is above its lowest value, on a log axis.

        Choose **Pin this run**, and set α to 0.02. Pin that too, and set α to 0.06.
      `,
      goal: createGoal(['pinnedRuns', 'at-least', 2], ['learningRate', 'at-least', 0.05]),
      explanation: dedent`
        Each run becomes a straight line, because every step removes the same *share* of what is left. Three
        times the rate gives three times the slope.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSetup({
        ...heights.setup,
        run: createDescentRun(0.068, 40),
        pinned: [
          { slot: 1, run: createDescentRun(0.001, 40) },
          { slot: 2, run: createDescentRun(0.02, 40) },
        ],
      }),
      text: dedent`
        Here are the first 40 steps of three runs. Run A zigzags near the edge, B crawls, and C drops straight into
        the valley.

        - The *steepest* direction sets the largest safe $\alpha$.
        - The *gentlest* direction sets how long the run takes.
        - Without a marked slider, try 0.001, 0.003, 0.01 and so on. When the cost rises, go back one.

        In a narrow valley no $\alpha$ suits both directions. The next lesson reshapes the valley.
      `,
    }),
  ],
} satisfies WorkbookSource;
