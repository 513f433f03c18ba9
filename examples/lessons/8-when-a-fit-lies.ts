import type { StepSetup } from '#shared/documents/lesson/lesson';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const files = ['revision.csv'];
const scoreFromHours = createModel('score', ['hours']);
const corrected: Partial<StepSetup> = { edits: [{ kind: 'exclude', record: 21, excluded: true }] };
const createStatisticsView = (section: 'coefficients' | 'diagnostics'): Partial<StepSetup> => ({
  view: 'statistics',
  statistics: { section },
});

export default {
  files,
  steps: [
    createStep({
      title: 'Revision is useless?',
      setup: createSetup({ model: scoreFromHours }),
      text: dedent`
        Twenty simulated students recorded their hours of revision and their exam score. The best fit says that
        each hour *loses* 0.12 marks, and R² is almost 0.

        The arithmetic is right. Look at the plot: do you believe it?
      `,
    }),
    createStep({
      title: 'One row can do that',
      setup: createSetup({ model: scoreFromHours, ...createStatisticsView('diagnostics') }),
      text: dedent`
        **Cook’s distance** measures how far the fit would move without a row. Above 1 is alarming.

        Select the row that stands out, and **Exclude** it.
      `,
      goal: createGoal(['excludedRows', 'is', 1], ['rSquared', 'above', 0.8]),
      explanation: dedent`
        Each hour is now worth 3.4 marks, and R² is 0.83. Row 20 had 14 hours and a score of 8, yet *passed*: its
        score has lost a digit.

        Exclude a row for a reason like that, never just because it is awkward.
      `,
    }),
    createStep({
      title: 'The same thing twice',
      setup: createSetup({ model: scoreFromHours, ...corrected, ...createStatisticsView('coefficients') }),
      text: dedent`
        An app also timed each student’s revision in minutes. More data should help.

        Note the estimate for hours and its standard error, 0.38. Now **tick minutes** as well.
      `,
      goal: createGoal(['predictors', 'is', 2], ['rSquared', 'above', 0.85]),
      explanation: dedent`
        An hour now seems to *lose* 19 marks, with a standard error of 11. The estimate is the effect of more
        hours *with minutes held fixed*, which hardly ever happens.

        This is **collinearity**. The predictions are sound, but the two coefficients mean nothing apart.
      `,
    }),
    createStep({
      title: 'Too good to be true',
      setup: createSetup({ model: createModel('passed', ['score'], { family: 'logistic' }), ...corrected }),
      text: dedent`
        Now we predict *passed* from the score, and make no mistakes at all. Every steeper curve is better than
        the last, so $\theta$ grows for ever and there is no best fit. This is **separation**.

        Choose **Use Firth’s method** in the warning.
      `,
      goal: createGoal(['bestFit', 'is', 'converged'], ['family', 'is', 'logistic']),
      explanation: dedent`
        A gentle penalty gives a finite answer. But first ask *why* the fit was perfect. Here the pass mark is 50,
        so the score was the answer in disguise.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSetup({ model: scoreFromHours, ...corrected }),
      text: dedent`
        A solver always gives you numbers. Before you believe them:

        - **Plot the data.** One far-off row can turn a slope round.
        - **Read the standard errors.** Huge ones with a good fit mean that predictors repeat each other.
        - **Distrust perfection.** The answer may have leaked into a predictor.
      `,
    }),
  ],
} satisfies WorkbookSource;
