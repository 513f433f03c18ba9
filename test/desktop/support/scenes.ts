/**
 * Starting states that between them show every view. A scene opens `files` and applies `setup`, and `expressions`
 * are texts for its expression fields. A step is a command's ID, or `[role, name]` to click a control, or
 * `[role, name, text]` to submit text, or a function of the app. Each of `views` is the steps that lead to it.
 * A workbook does not keep the state of a scene that `isTransient`.
 */
import { resolveExampleFile } from './fixture';

const listStatisticsViews = (...names) => names.map((name) => ['view-statistics', ['tab', name]]);
const listExploreViews = (...names) => names.map((name) => ['explore-data', ['tab', name]]);
const submitFormula = (formula) => ['edit-formula', ['textbox', 'Formula', formula]];
const selectFamily = (name) => [
  ['button', 'Other kinds of model'],
  ['radio', new RegExp(`^${name} `)],
];

const penguins = {
  files: ['penguins.csv'],
  expressions: [
    'body_mass ~ flipper_length * sex',
    'sex ~ ns(body_mass, df = 3) + species',
    'species ~ beak_depth',
    'body_mass > 4000',
    'log(body_mass) / beak_depth',
    'flipper_length - 2',
    'body_mass ~ (',
  ],
};

/** Unfinished work comes back with its ID, so each start uses another. */
let studentCount = 0;
const startHomework = [
  'close',
  ['button', /^Homework/],
  (app) => runSteps(app, [['textbox', 'Your student ID', `ada${++studentCount}`]]),
  ['textbox', 'Your answer', '0.07'],
];

/** Hands the homework in, and drops that submission on the teacher's copy. */
async function returnHomework(app) {
  const path = await app.withSaveDialog('ada.submission', () => runSteps(app, [['button', 'Hand in']]));
  await runSteps(app, [['button', 'Finish']]);
  await app.drop(path);
}

export const scenes = {
  'a line': { files: ['heightx.dat', 'heighty.dat'], views: [['view-overview'], ['view-optimiser']] },
  'two classes': { files: ['small-logistic.dat'], views: [['view-overview'], ['view-optimiser']] },
  'a curve': { files: ['curve.csv'], views: [['view-overview'], ['view-predict', ['radio', 'In reverse']]] },
  'the grid and Explore': {
    ...penguins,
    views: [
      ['view-data', ['radio', 'Table']],
      ['compute-column'],
      ['filter-rows'],
      ...listExploreViews('Scatterplots', 'Correlations', 'Box plots', 'Cross-tabulation'),
    ],
  },
  'formulas and their comparison': {
    ...penguins,
    setup: [
      ...submitFormula('body_mass ~ flipper_length'),
      'pin-model',
      ...submitFormula('body_mass ~ flipper_length * sex + species'),
    ],
    views: [
      ...listStatisticsViews('Effects', 'Tests', 'Tables'),
      ['compare-models', ['button', 'Search']],
      ['analysis-layout'],
      ['optimiser-layout'],
    ],
  },
  'several classes': {
    ...penguins,
    setup: submitFormula('island ~ body_mass + beak_depth'),
    views: [
      ['view-overview'],
      ...listStatisticsViews('Effects', 'Classification', 'Tables'),
      ['view-predict', ['radio', 'One case']],
    ],
  },
  counts: {
    ...penguins,
    setup: [...submitFormula('flipper_length ~ body_mass + sex'), ...selectFamily('Poisson')],
    views: [['view-overview', ['button', 'Poisson']], ...listStatisticsViews('Coefficients', 'Diagnostics')],
  },
  'the lasso': {
    ...penguins,
    setup: [...submitFormula('body_mass ~ flipper_length + beak_depth + sex'), 'select-lasso'],
    views: [['view-overview'], ...listStatisticsViews('Coefficients', 'Validation')],
  },
  'an equation': {
    files: ['decay.csv'],
    expressions: ['rate = a * exp(-k * time)', 'rate = a / (1 + b * time) + c', 'log(2) / k', 'rate = a *'],
    setup: ['fit-equation'],
    views: [['view-overview'], ['view-optimiser'], ...listStatisticsViews('Parameters')],
  },
  'a simulation': { files: ['revision.csv'], views: [['simulate']] },
  'the palette': { files: ['small-linear.dat'], views: [['palette']] },
  'writing homework': {
    files: ['small-linear.dat'],
    setup: ['close', ['button', /^Homework/]],
    views: [[], [['button', 'Edit lesson']]],
    isTransient: true,
  },
  'doing homework': {
    files: ['small-linear.dat'],
    setup: startHomework,
    views: [[], [['button', /^Step 2/]], [['button', /^Step 4/]]],
    isTransient: true,
  },
  marking: {
    files: ['small-linear.dat'],
    setup: [...startHomework, returnHomework],
    views: [
      [
        ['tab', 'Students'],
        ['button', /^ada\d+$/],
      ],
      [['tab', 'Wrong answers']],
      [['tab', /^Not counted/]],
    ],
    isTransient: true,
  },
};

/** Closes a popover, and a dialog under it. */
export async function closeOverlays(page) {
  for (let layer = 0; layer < 2; layer++) await page.keyboard.press('Escape');
}

/** With `isOptional`, a step whose control is absent is skipped. */
export async function runSteps(app, steps, { isOptional = false } = {}) {
  await closeOverlays(app.page);
  for (const step of steps) {
    if (typeof step === 'string') await app.runCommand(step);
    else if (typeof step === 'function') await step(app);
    else {
      const [role, name, text] = step;
      const control = app.page.getByRole(role, { name, exact: true }).last();
      if (isOptional) await control.evaluateAll(([element]) => element?.click());
      else if (text === undefined) await control.click();
      else await control.fill(text).then(() => control.press('Enter'));
    }
    await app.waitUntilIdle();
  }
}

export async function openAndDiscard(app, paths) {
  await app.open(...paths);
  const discard = app.page.getByRole('button', { name: /^(Don.t save|Leave)$/ });
  if (await discard.isVisible()) await discard.click();
  await app.waitUntilIdle();
}

export async function openScene(app, { files, setup = [] }) {
  await openAndDiscard(app, files.map(resolveExampleFile));
  await runSteps(app, setup);
}
