import type { StepSetup } from '#shared/documents/lesson/lesson';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const createMassModel = (columns: string[]) => createModel('body_mass', columns);
const createComparedSetup = (columns: string[], ...pinned: string[][]): StepSetup =>
  createSetup({
    model: createMassModel(columns),
    run: { solver: 'normal', scale: true },
    view: 'statistics',
    statistics: { section: 'compare' },
    comparison: { pinned: pinned.map((list, index) => ({ slot: index + 1, model: createMassModel(list) })) },
  });
const flipper = ['flipper_length'];
const three = ['species', 'sex', 'flipper_length'];
const all = ['species', 'island', 'sex', 'beak_length', 'beak_depth', 'flipper_length'];

export default {
  files: ['penguins.csv'],
  steps: [
    createStep({
      title: 'Keep a model',
      setup: createComparedSetup(flipper),
      text: dedent`
        Flipper length explains about three quarters of the variation in a penguin’s mass. Would more predictors
        help? To find out, first keep this model to compare with.

        **Choose Pin this model.**
      `,
      goal: createGoal(['pinnedModels', 'at-least', 1]),
      explanation: dedent`Model 1 now stays as it is, whatever you change in the sidebar.`,
    }),
    createStep({
      title: 'A term that helps',
      setup: createComparedSetup(flipper, flipper),
      text: dedent`**Tick sex** as a second predictor, and read the two models side by side.`,
      goal: createGoal(['predictors', 'is', 2], ['rSquared', 'above', 0.8]),
      explanation: dedent`
        AIC falls from 4928 to 4862, and the typical miss on held-out rows from 393 g to 358 g. The F test agrees:
        chance would almost never give such a gain.

        Nine of the penguins have no recorded sex. A fair comparison needs the same rows, so both models use the other 333.
      `,
    }),
    createStep({
      title: 'A term that does not',
      setup: createComparedSetup(three, three),
      text: dedent`
        Model 1 now has species, sex and flipper length. Does it matter where a penguin lives?

        **Tick island.** Watch R², and then AIC.
      `,
      goal: createGoal(['predictors', 'is', 4]),
      explanation: dedent`
        With island, R² rises from 0.8669 to 0.8672. But it can never fall when a term is added, so that shows nothing.
        AIC charges for each parameter, and gets worse, from 4741 to 4744. The F test gives p = 0.70.
      `,
    }),
    createStep({
      title: 'Let it search',
      setup: createComparedSetup(all),
      text: dedent`
        This model has all six predictors. **Backward selection** drops the least useful term, again and again, while
        AIC improves.

        Under Selection of terms, **choose Search**, and then **Use** the best step.
      `,
      goal: createGoal(['selection', 'is', 'on'], ['predictors', 'is', 5]),
      explanation: dedent`
        Only island goes. The search looked at the data to choose these terms, so their p-values now look better
        than they should. With many candidates, even pure noise would leave some “significant” terms.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createComparedSetup(all.toSpliced(1, 1), flipper, three),
      text: dedent`
        - Compare models on the same rows, and with the same response.
        - A larger model always fits its own rows at least as well. AIC, BIC and held-out rows allow for that.
        - An F or likelihood-ratio test needs one model to be a special case of the other.
        - After a search, judge the winner on rows that the search never saw: Validation offers a test set.
      `,
    }),
  ],
} satisfies WorkbookSource;
