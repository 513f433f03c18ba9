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

const LENGTHS = ['beak_length', 'flipper_length'];
const ALL_PREDICTORS = ['species', 'island', 'sex', 'beak_length', 'beak_depth', 'flipper_length'];

const createLengthsSetup = (penalty: Partial<ModelSpec>): StepSetup =>
  createSetup({
    model: createModel('body_mass', LENGTHS, penalty),
    run: { solver: 'proximal', scale: true },
    view: 'optimiser',
  });
const createQuarticSetup = (penalty: Partial<ModelSpec>): StepSetup =>
  createSetup({
    model: createModel('body_mass', ALL_PREDICTORS, { degree: 4, ...penalty }),
    run: { solver: 'newton', scale: true },
    view: 'statistics',
  });

export default {
  files: ['penguins.csv'],
  steps: [
    createStep({
      title: 'Ridge shrinks',
      setup: createLengthsSetup({}),
      text: dedent`
        A penguin’s mass is predicted here from the lengths of its beak and its flipper. Once the flipper is known,
        the beak adds very little.

        **Set Ridge λ to 300**, and watch the contours.
      `,
      goal: createGoal(['ridge', 'at-least', 100]),
      explanation: dedent`
        Every θ on the circle pays the same penalty. The optimum is where the dashed line of equal loss touches it.
        A circle has no corner, so neither θ is 0: ridge even moves weight *to* the beak.
      `,
    }),
    createStep({
      title: 'The lasso has corners',
      setup: createLengthsSetup({ lasso: 1000 }),
      text: dedent`
        The **lasso** penalises |θ| in place of θ². Equal penalties now lie on a diamond, with its corners on the axes.

        **Raise Lasso λ** until the θ of beak_length is 0.
      `,
      goal: createGoal(['zeroCoefficients', 'is', 1]),
      explanation: dedent`
        The line of equal loss now touches the diamond at a corner. That θ is exactly 0, and its term has left the
        model. The price is that the other θ is too small.
      `,
    }),
    createStep({
      title: 'Reaching a corner',
      setup: createLengthsSetup({ lasso: 50_000 }),
      text: dedent`
        |θ| has no slope at 0, so plain gradient descent would jump to and fro across it. This run follows each step
        with **soft thresholding**: it moves θ towards 0, and stops there.

        **Choose Coordinate descent** as the solver.
      `,
      goal: createGoal(['solver', 'is', 'coordinate']),
      explanation: dedent`
        It changes one θ at a time, so its path is a staircase. Each step is a soft thresholding too.
      `,
    }),
    createStep({
      title: 'Choosing among 39 terms',
      setup: createQuarticSetup({}),
      text: dedent`
        With every predictor at degree 4 there are 39 terms. On held-out rows this model misses by 333 g.

        Open **More options**, and choose **Select terms with the lasso**.
      `,
      goal: createGoal(['zeroCoefficients', 'at-least', 20]),
      explanation: dedent`
        Validation chose λ = 440. Only 10 terms remain, and the model misses by 294 g. The coefficient paths show
        where each term leaves.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createQuarticSetup({ lasso: 6900 }),
      text: dedent`
        λ = 6,900 is the largest whose held-out cost is within one standard error of the best. It keeps 5 terms, and
        misses by 298 g.

        - Ridge shrinks every θ. The lasso sets some to exactly 0.
        - Choose λ by validation.
        - Among similar terms the lasso’s choice is nearly arbitrary, so a 0 does not show that a term has no effect.
        - The remaining θ are biased towards 0, and have no p-values.
      `,
    }),
  ],
} satisfies WorkbookSource;
