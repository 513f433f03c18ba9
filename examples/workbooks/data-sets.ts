import { createModel, createRenameEdit, createSetup, dedent, type WorkbookSource } from './workbook-source';

export const heights = {
  files: ['heightx.dat', 'heighty.dat'],
  setup: createSetup({
    model: createModel('height', ['age']),
    edits: [createRenameEdit('x1', 'age'), createRenameEdit('y', 'height')],
  }),
} satisfies WorkbookSource;

export const smallLinear = {
  files: ['small-linear.dat'],
  setup: createSetup({ model: createModel('y', ['x']), edits: [createRenameEdit('x1', 'x')] }),
} satisfies WorkbookSource;

export const smallLogistic = {
  files: ['small-logistic.dat'],
  setup: createSetup({
    model: createModel('y', ['x'], { family: 'logistic' }),
    edits: [createRenameEdit('x1', 'x')],
  }),
} satisfies WorkbookSource;

export const decay = {
  files: ['decay.csv'],
  setup: createSetup({
    model: createModel('rate', ['time'], {
      intercept: false,
      weights: 'sigma',
      weightsAreSigma: true,
      equation: { text: 'rate = a * exp(-k * time) + c', parameters: [] },
    }),
    run: { solver: 'levenberg-marquardt', scale: true },
  }),
} satisfies WorkbookSource;

export const penguins = {
  files: ['penguins.csv'],
  setup: createSetup({ model: createModel('sex', ['beak_depth', 'body_mass'], { family: 'logistic' }) }),
  notes: dedent`
    # Palmer penguins

    344 penguins of three species. Lengths are in millimetres, and body mass is in grams.

    Collected by Dr Kristen Gorman and the Palmer Station Antarctica LTER, and published in Allison Horst's
    *palmerpenguins* under CC0 1.0. From vega-datasets, with the columns renamed and reordered.
  `,
} satisfies WorkbookSource;

export const lifeExpectancy = {
  files: ['life-expectancy.csv'],
  setup: createSetup({
    model: createModel('life_expectancy', [], { predictors: [{ column: 'income', transform: 'log' }] }),
  }),
  notes: dedent`
    # Income and life expectancy

    187 countries. Income is GDP per person in international dollars, and life expectancy is in years.

    Data from the Gapminder Foundation (gapminder.org), under CC BY 4.0 (creativecommons.org/licenses/by/4.0).
    From vega-datasets, with the columns reordered and one renamed.
  `,
} satisfies WorkbookSource;

export const globalTemperature = {
  files: ['global-temperature.csv'],
  setup: createSetup({ model: createModel('anomaly', ['year'], { degree: 2 }) }),
  notes: dedent`
    # Global temperature

    The yearly land and ocean temperature anomaly in °C, from 1880 to 2023.

    Data from the NASA Goddard Institute for Space Studies, in the public domain. From vega-datasets, with
    one column renamed.
  `,
} satisfies WorkbookSource;
