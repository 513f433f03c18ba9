import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { SolverName } from '#shared/solvers/run-settings';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const model = createModel('height', ['time'], {
  intercept: false,
  equation: { text: 'height = a * sin(w * time)', parameters: [] },
});

/** Unscaled, so that the landscape's axes are a and w themselves. */
const createRun = (solver: SolverName, frequency: number): StepSetup['run'] => ({
  solver,
  scale: false,
  start: [1.5, frequency],
});
const createSpringSetup = (run: StepSetup['run'], pinnedFrequencies: number[] = []): StepSetup =>
  createSetup({
    model,
    run,
    plots: { range: { x: [-1, 3], y: [1.3, 4.6] }, costAxis: 'linear' },
    pinned: pinnedFrequencies.map((frequency, index) => ({
      slot: index + 1,
      run: createRun('levenberg-marquardt', frequency),
    })),
  });

export default {
  files: ['spring.csv'],
  steps: [
    createStep({
      title: 'Downhill, to the wrong place',
      setup: createSpringSetup({ ...createRun('gradient', 4.1), iterations: 0 }),
      text: dedent`
        These are 40 simulated heights of a weight on a spring. The curve has an amplitude $a$ and a frequency $w$:

        $$h = a \sin(w t)$$

        Our first guess swings too fast. **Set Steps to 5,000**, and let gradient descent correct it.
      `,
      goal: createGoal(['outcome', 'is', 'converged']),
      explanation: dedent`
        It converged, at a cost of 1.01, yet the curve misses the data. This is a **local minimum**: every small step
        leads uphill. A wave that is out of step does least harm when it is small, so $a$ shrank to 0.28.
      `,
    }),
    createStep({
      title: 'Would a better solver help?',
      setup: createSpringSetup(createRun('gradient', 4.1)),
      text: dedent`
        A line’s cost is one bowl. This cost has several valleys, because $w$ is inside the sine.

        Under Run, **choose Levenberg-Marquardt**, the usual solver for curves.
      `,
      goal: createGoal(['solver', 'is', 'levenberg-marquardt']),
      explanation: dedent`
        It takes fewer steps, to the same cost of 1.01. It too knows the landscape only where it stands.
      `,
    }),
    createStep({
      title: 'Start somewhere else',
      setup: createSpringSetup(createRun('levenberg-marquardt', 4.1)),
      text: dedent`
        The data repeats after about 2.1 units of time, so $w$ should be near $2\pi / 2.1$, which is about 3.

        **Click the landscape** near $a = 1$, $w = 3$, to start there.
      `,
      goal: createGoal(['cost', 'below', 0.05], ['outcome', 'is', 'converged']),
      explanation: dedent`
        The cost is now 0.03, at $a = 2.01$ and $w = 2.99$. The start need not be close, only in the right valley.
      `,
    }),
    createStep({
      title: 'Start many times',
      setup: createSpringSetup(createRun('levenberg-marquardt', 2.2)),
      text: dedent`
        With ten parameters there is no picture to click. Then we try many starts, and keep the lowest cost.

        **Pin this run** and click another valley. Do that twice.
      `,
      goal: createGoal(['pinnedRuns', 'at-least', 2]),
      explanation: dedent`
        Slopewise searches in this way whenever you type an equation. A lower valley could lie where it never looked,
        so the result is called the best fit **found**.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSpringSetup(createRun('levenberg-marquardt', 3.3), [4.1, 2.2]),
      text: dedent`
        One solver, three starts and three answers: the costs are 0.03, 1.01 and 0.98.

        - Converged means that no small step helps. It does not mean best.
        - For a line, the start decides only the route. Here it decides the answer.
        - Estimate a start from the data, or try many.
        - Always look at the curve.
      `,
    }),
  ],
} satisfies WorkbookSource;
