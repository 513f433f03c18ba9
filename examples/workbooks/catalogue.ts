import type * as dataSets from './data-sets';
import type { WorkbookSource } from './workbook-source';

export interface CatalogueEntry {
  id: string;
  title: string;
  description: string;
  load(): Promise<WorkbookSource>;
}

const createLoader = (name: keyof typeof dataSets) => async () => (await import('./data-sets'))[name];

export const exampleCatalogue: CatalogueEntry[] = [
  {
    id: 'heights',
    title: 'Age and height',
    description: 'A straight line through 50 simulated children',
    load: createLoader('heights'),
  },
  {
    id: 'small-linear',
    title: 'Four points',
    description: 'Linear, and small enough to check by hand',
    load: createLoader('smallLinear'),
  },
  {
    id: 'small-logistic',
    title: 'Ten cases',
    description: 'Logistic, with one predictor',
    load: createLoader('smallLogistic'),
  },
  {
    id: 'penguins',
    title: 'Palmer penguins',
    description: 'Tell females from males by beak and weight',
    load: createLoader('penguins'),
  },
  {
    id: 'life-expectancy',
    title: 'Income and life expectancy',
    description: '187 countries, and a logarithm',
    load: createLoader('lifeExpectancy'),
  },
  {
    id: 'global-temperature',
    title: 'Global temperature',
    description: 'A curve through 144 years',
    load: createLoader('globalTemperature'),
  },
  {
    id: 'decay',
    title: 'A decay',
    description: 'An equation, through simulated data with error bars',
    load: createLoader('decay'),
  },
];

const createLessonEntry = (id: string, title: string, description: string): CatalogueEntry => ({
  id,
  title,
  description,
  load: async () => (await import(`../lessons/${id}.ts`)).default,
});

export const lessonCatalogue = [
  createLessonEntry('1-line-by-hand', 'Fit a line by hand', 'What cost means'),
  createLessonEntry('2-gradient-descent', 'Gradient descent', 'Age and height, one step at a time'),
  createLessonEntry('3-learning-rate', 'The learning rate', 'Too small, too large and about right'),
  createLessonEntry('4-scaling', 'Why scaling helps', 'From a narrow valley to a round bowl'),
  createLessonEntry('5-four-solvers', 'Four solvers compared', 'Formula, descent, quasi-Newton and Newton'),
  createLessonEntry('6-logistic', 'Logistic regression', 'Probabilities and the decision boundary'),
  createLessonEntry('7-overfitting', 'Overfitting', 'Polynomials, ridge and validation'),
  createLessonEntry('8-when-a-fit-lies', 'When a fit lies', 'Outliers, collinearity and separation'),
  createLessonEntry('9-interactions', 'Interactions', 'When one slope depends on another predictor'),
  createLessonEntry('10-comparing-models', 'Comparing models', 'AIC, the F test and selection'),
  createLessonEntry('11-counts', 'Counts and rates', 'Poisson regression, offsets and overdispersion'),
  createLessonEntry('12-several-classes', 'Several classes', 'The softmax and its decision regions'),
  createLessonEntry('13-lasso', 'The lasso', 'A penalty that drops terms'),
  createLessonEntry('14-local-minima', 'Local minima', 'When the start decides the answer'),
  createLessonEntry('15-homework', 'Homework: age and height', 'An assignment to try, adapt and mark'),
];
