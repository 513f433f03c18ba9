import type { PlotSettings } from '#shared/plots/plot-settings';
import { heights } from '../workbooks/data-sets';
import {
  createGoal,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createSetupAfter = (iterations: number, plots: PlotSettings = { costAxis: 'linear' }) =>
  createSetup({
    ...heights.setup,
    run: { solver: 'gradient', scale: false, learningRate: 0.007, iterations },
    plots,
  });

export default {
  files: heights.files,
  steps: [
    createStep({
      title: 'One step downhill',
      setup: createSetupAfter(0),
      text: dedent`
        Here are the ages and heights of 50 simulated children. We start from $\theta = 0$: everyone is 0 m tall,
        and our line lies far below the plot.

        The **gradient** points uphill, so we step the other way, with $\alpha = 0.007$:

        $$\theta_j \leftarrow \theta_j - \frac{\alpha}{m}\sum (h - y)\,x_j$$

        **Set Steps to 1.**
      `,
      goal: createGoal(['steps', 'is', 1]),
      explanation: dedent`
        The cost fell from 0.5786 to 0.3829. The slope moved five times as far as the intercept: its errors are
        multiplied by ages of about 5, and the intercept’s by 1.
      `,
    }),
    createStep({
      title: 'And again, 1,500 times',
      setup: createSetupAfter(1),
      text: dedent`
        Gradient descent is nothing but that step, repeated.

        **Set Steps to 1,500.** Does the line reach the best fit?
      `,
      goal: createGoal(['steps', 'is', 1500]),
      explanation: dedent`
        No. It has $\theta = (0.4848, 0.1137)$, and the best fit is $(0.7196, 0.0709)$.

        The cost curve looks flat, yet these children grow 11 cm a year by your line and 7 cm by the best fit.
        A flat curve does not prove that a run has finished.
      `,
    }),
    createStep({
      title: 'Where did the time go?',
      setup: createSetupAfter(1500),
      text: dedent`
        **Drag the timeline** under the plots back to between steps 20 and 100. Watch the point in the landscape
        as you go.
      `,
      goal: createGoal(['steps', 'at-least', 20], ['steps', 'at-most', 100]),
      explanation: dedent`
        The first 20 steps removed 96% of the cost, by dropping into a valley. All the rest crept along its
        floor, where the gradient is tiny and so the steps are too.
      `,
    }),
    createStep({
      title: 'Give it longer',
      setup: createSetupAfter(1500),
      text: dedent`**Set Steps to 10,000.**`,
      goal: createGoal(['steps', 'at-least', 10_000]),
      explanation: dedent`
        After 10,000 steps $\theta = (0.7191, 0.0710)$, and the two lines are one to the eye. It is still not
        exact: each step covers only a share of the distance that is left.
      `,
    }),
    createStep({
      title: 'See the valley',
      setup: createSetupAfter(10_000),
      text: dedent`
        Contours are a map of a surface. **Choose Surface** above the landscape, then drag to turn it.
      `,
      goal: createGoal(['landscape', 'is', 'surface']),
      explanation: dedent`
        It is a bowl, so there is one lowest point and nowhere else to get stuck. But it curves about 270
        times as sharply across as along, which makes it more of a gutter.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSetupAfter(10_000, {
        landscape: 'surface',
        decibels: true,
        range: { x: [-5000, 5000], y: [-200, 200] },
      }),
      text: dedent`
        This is the same surface from far away, with its height as $10 \log_{10} J$, which shows the floor of
        the valley as a crease.

        - Each step goes against the gradient, by $\alpha$ times its size.
        - Descent is quick on steep ground and slow on gentle ground.
        - A run that has stopped may not have converged.

        Why not take bigger steps? That is the next lesson.
      `,
    }),
  ],
} satisfies WorkbookSource;
