import type { AnswerQuantity, Question } from '#shared/documents/lesson/question';
import { heights } from '../workbooks/data-sets';
import {
  createGoal,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const askNumber = (
  id: string,
  points: number,
  prompt: string,
  quantity: AnswerQuantity,
  explanation: string,
): Question => ({
  id,
  kind: 'number',
  prompt,
  points,
  key: { quantity, tolerance: { kind: 'relative', value: 0.001 }, explanation },
});

const createDescentSetup = (iterations: number) =>
  createSetup({
    ...heights.setup,
    run: { solver: 'gradient', scale: false, learningRate: 0.05, iterations },
  });

export default {
  files: heights.files,
  settings: { id: 'example-homework', mode: 'assignment', studentData: 'resample' },
  steps: [
    createStep({
      title: 'Read the fit',
      setup: createSetup({ ...heights.setup, view: 'statistics' }),
      text: dedent`
        These are the ages, in years, and heights, in metres, of 50 simulated children.
        Give every number to four significant digits.
      `,
      questions: [
        askNumber(
          'slope',
          1,
          'By how many metres does the fitted height rise with each year of age?',
          { name: 'estimate', parameter: 'age' },
          'It is the coefficient of age.',
        ),
        askNumber(
          'interval',
          1,
          'What is the upper end of the 95% confidence interval for that slope?',
          { name: 'intervalUpper', parameter: 'age' },
          'It is about two standard errors above the estimate.',
        ),
        {
          id: 'meaning',
          kind: 'choice',
          prompt: 'The p-value of the slope is tiny. What does that say?',
          points: 1,
          choices: [
            'The line predicts each child’s height almost exactly.',
            'If height did not depend on age, a slope this steep would be very rare.',
            'The slope is large enough to matter.',
          ],
          key: {
            choiceIndex: 1,
            explanation: 'A p-value measures neither the accuracy nor the size of an effect.',
          },
        },
      ],
    }),
    createStep({
      title: 'Predict',
      setup: createSetup({ ...heights.setup, view: 'predict' }),
      text: 'Type an age to see the height that the line predicts.',
      questions: [
        askNumber(
          'prediction',
          1,
          'What height does the line predict for a child of 3.5?',
          { name: 'prediction', values: [{ column: 'age', value: 3.5 }] },
          String.raw`It is $\theta_0 + 3.5\,\theta_1$.`,
        ),
        {
          id: 'extrapolation',
          kind: 'text',
          prompt: 'Now try an age of 40. Why should you not believe the result?',
          points: 2,
          key: {
            explanation:
              'It lies far outside the ages that were fitted, and people stop growing, so the line does not hold there.',
          },
        },
      ],
    }),
    createStep({
      title: 'Write gradient descent',
      setup: createDescentSetup(0),
      text: dedent`
        Export your data, and write batch gradient descent in Octave, Python or R. Start from $\theta = 0$, with
        $\alpha = 0.05$ and no scaling:

        $$\theta_j \leftarrow \theta_j - \frac{\alpha}{m}\sum (h - y)\,x_j$$
      `,
      questions: [
        askNumber(
          'descent',
          2,
          String.raw`What is $\theta_0$ after 10 steps?`,
          { name: 'theta', parameter: 'intercept', steps: 10 },
          'Update both parameters from the same predictions.',
        ),
      ],
    }),
    createStep({
      title: 'Make it converge',
      setup: createDescentSetup(50),
      text: dedent`Fifty steps are far too few. **Change the settings of the run** until they are enough.`,
      goal: createGoal(
        ['solver', 'is', 'gradient'],
        ['outcome', 'is', 'converged'],
        ['steps', 'at-most', 50],
      ),
      goalPoints: 2,
      explanation: dedent`With scaled features the cost is a round bowl, and $\alpha = 1$ goes straight to the bottom.`,
    }),
  ],
} satisfies WorkbookSource;
