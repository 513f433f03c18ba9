import { smallLinear } from '../workbooks/data-sets';
import {
  createGoal,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createManualSetup = (start: number[]) =>
  createSetup({
    ...smallLinear.setup,
    run: { solver: 'gradient', scale: false, iterations: 0, start },
    plots: { step: 0, residuals: true, range: { x: [-1.5, 2.5], y: [-0.25, 1.75] } },
  });

export default {
  files: smallLinear.files,
  steps: [
    createStep({
      title: 'How wrong is a line?',
      setup: createManualSetup([2, 0]),
      text: dedent`
        A line predicts $h = \theta_0 + \theta_1 x$. Yours is flat: it predicts 2 for every $x$.

        It misses the four points by 0.9, −0.2, −0.7 and −1.8. These misses are the **residuals**, drawn as
        upright strokes.

        To score the line, square them, add them up, and divide by twice the number of points:

        $$J = \frac{1}{2m}\sum (h - y)^2 = \frac{4.58}{8}$$

        That is 0.5725, and it is called the **cost**. Lower is better.
      `,
    }),
    createStep({
      title: 'Move the line',
      setup: createManualSetup([2, 0]),
      text: dedent`
        **Drag your line**, first near one end and then near the other, until it runs close to all four points. Watch the residuals shrink,
        and $J$ with them.

        With the keyboard, Tab to the plot: ↑ and ↓ shift the line, and ← and → tilt it.
      `,
      goal: createGoal(['cost', 'below', 0.05], ['steps', 'is', 0]),
      explanation: dedent`
        You have just done what a solver does: change $\theta$ a little, and keep the change if the cost falls.
      `,
    }),
    createStep({
      title: 'A map of every line',
      setup: createManualSetup([-1, 1]),
      text: dedent`
        A line is two numbers, so it is also one **point** in the cost landscape: $\theta_0$ across, $\theta_1$ up.
        Each contour joins lines that are equally bad.

        **Drag that point** into the smallest ring, and watch your line follow.
      `,
      goal: createGoal(['cost', 'below', 0.015], ['steps', 'is', 0]),
      explanation: dedent`
        The bottom is at $\theta_0 = 0.3$, $\theta_1 = 0.86$, where $J = 0.009$. That line is the **best fit**.

        The rings are long and tilted because a lower start can be made up for by a steeper slope.
      `,
    }),
    createStep({
      title: 'Big misses count most',
      setup: createManualSetup([0.3, 0.86]),
      text: dedent`
        Choose **Edit points** above the data, and **drag one point** well away from the others.

        Your line stays where it is. What does the best fit do?
      `,
      goal: createGoal(['bestCost', 'above', 0.05]),
      allowsAnyChange: true,
      explanation: dedent`
        It chases the point. Twice the miss costs four times as much, so the best fit accepts three small
        misses to avoid one large one.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSetup({
        ...smallLinear.setup,
        run: { solver: 'gradient', scale: false, learningRate: 0.05, start: [2, 0] },
      }),
      text: dedent`
        - The cost turns a line into one number.
        - Every line is a point in a landscape, and the cost is its height.
        - To fit is to find the lowest point.

        Here the computer has done the dragging. Press **Play** under the plots to watch. How it chooses its
        way is the next lesson.
      `,
    }),
  ],
} satisfies WorkbookSource;
