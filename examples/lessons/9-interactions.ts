import type { StepSetup } from '#shared/documents/lesson/lesson';
import {
  createGoal,
  createModel,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

const run = { solver: 'normal', scale: true } as const;
const createCrossedSetup = (length: string, overrides: Partial<StepSetup> = {}) =>
  createSetup({
    model: createModel('body_mass', ['species', length], {
      terms: [['species'], [length], ['species', length]],
    }),
    run,
    ...overrides,
  });
const edits: StepSetup['edits'] = [{ kind: 'compute', column: 'extra', expression: 'flipper_length - 200' }];

export default {
  files: ['penguins.csv'],
  steps: [
    createStep({
      title: 'One line for all',
      setup: createSetup({ model: createModel('body_mass', ['flipper_length']), run }),
      text: dedent`
        A penguin weighs 49.7 g more for each millimetre of flipper. But these are three species, and one line
        treats them alike.

        **Tick species** as a second predictor.
      `,
      goal: createGoal(['predictors', 'is', 2], ['rSquared', 'above', 0.78]),
      explanation: dedent`
        Each species now has its own intercept. They still share one slope, 40.7 g per millimetre, so the three
        lines are parallel. The data did not say so: the model allows nothing else.
      `,
    }),
    createStep({
      title: 'Let the slopes differ',
      setup: createSetup({ model: createModel('body_mass', ['species', 'flipper_length']), run }),
      text: dedent`
        An **interaction** lets the effect of one predictor depend on another. It is their product, added as a
        new term.

        Open the options beside flipper_length (the three dots), and **tick flipper_length × species**.
      `,
      goal: createGoal(['interactions', 'at-least', 1]),
      explanation: dedent`
        The lines are no longer parallel. The θ of flipper_length, 32.8, is now the slope of Adelie, the reference
        level, alone. Each interaction term is a *difference* in slope: Gentoo’s is 21.8 steeper.
      `,
    }),
    createStep({
      title: 'Check it on one species',
      setup: createCrossedSetup('flipper_length'),
      text: dedent`
        So Gentoo’s slope should be 32.8 + 21.8. Test that on Gentoo alone.

        **Untick species.** Then, in the Data view, choose **Filter rows** and type species == "Gentoo".
      `,
      goal: createGoal(['filter', 'is', 'on'], ['predictors', 'is', 1]),
      explanation: dedent`
        The slope for Gentoo alone is 54.6. A full interaction with a category fits the same lines as one regression
        for each group, and can also test whether they differ.
      `,
    }),
    createStep({
      title: 'A strange coefficient',
      setup: createCrossedSetup('flipper_length', { view: 'data' }),
      text: dedent`
        In this model the θ of Gentoo is −4,251 g, yet Gentoo are the heaviest. With an interaction, that θ is the gap
        between the lines *where flipper_length is 0*, far from any penguin.

        Move the zero: choose **Compute column**, name it extra, and type flipper_length - 200.
      `,
      goal: createGoal(['computedColumns', 'at-least', 1]),
      explanation: dedent`The next step fits the same model with extra in place of flipper_length.`,
    }),
    createStep({
      title: 'What you now know',
      setup: createCrossedSetup('extra', { edits, view: 'statistics' }),
      text: dedent`
        The lines and the slopes are unchanged. The θ of Gentoo is now 107 g: the gap at a flipper of 200 mm.

        - An interaction makes one slope depend on another predictor.
        - A main effect then holds only where the other predictor is 0, or at its reference level.
        - Centre a predictor to give that point a meaning.
        - Keep both main effects with their interaction.

        Gentoo’s extra slope has p = 0.002. Chinstrap’s, with p = 0.82, could well be 0.
      `,
    }),
  ],
} satisfies WorkbookSource;
