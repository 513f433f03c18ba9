import * as z from 'zod';
import { CONFIDENCE_LEVEL_RANGE } from '../base/confidence-level';
import { intervalMethods } from './inference/interval-methods';

const validationSettingsSchema = z.object({
  method: z.enum(['k-fold', 'hold-out', 'leave-one-out', 'test-set']).optional(),
  /** k; 5 by default. */
  folds: z.int().min(2).optional(),
  /** The fraction of the rows that is held out; 0.25 by default. */
  heldOutShare: z.number().min(0.05).max(0.9).optional(),
  /** The seed of the random split; 1 by default. */
  seed: z.int().min(0).optional(),
});

/** The settings of the Statistics view. */
export const statisticsSettingsSchema = z.object({
  section: z
    .enum([
      'coefficients',
      'parameters',
      'diagnostics',
      'classification',
      'images',
      'validation',
      'tests',
      'compare',
      'effects',
      'tables',
    ])
    .optional(),
  /** Functions of an equation's parameters. */
  quantities: z.array(z.string()).optional(),
  /** HC3 standard errors. */
  robust: z.boolean().optional(),
  /** Of every interval and band; 0.95 by default. */
  confidenceLevel: z.number().min(CONFIDENCE_LEVEL_RANGE.min).max(CONFIDENCE_LEVEL_RANGE.max).optional(),
  /** Of the coefficients; Wald's by default. */
  intervals: z.enum(intervalMethods).optional(),
  /** 1 by default. */
  bootstrapSeed: z.int().optional(),
  /** Whether the confusion matrix is of the training rows, although there is a test set. */
  classifiesTraining: z.boolean().optional(),
  /** The probability from which the modelled class is predicted; 0.5 by default. */
  threshold: z.number().min(0).max(1).optional(),
  /** Whether the pixels of an image run down its columns. */
  transposeImages: z.boolean().optional(),
  /** Whether the descriptive table has medians and quartiles in place of means and standard deviations. */
  usesMedians: z.boolean().optional(),
  /** Whether the report has the descriptive table and the crude and adjusted estimates. */
  reportsPaperTables: z.boolean().optional(),
  validation: validationSettingsSchema.optional(),
});

export type ValidationSettings = z.infer<typeof validationSettingsSchema>;
export type StatisticsSettings = z.infer<typeof statisticsSettingsSchema>;
export type InferenceSettings = Pick<
  StatisticsSettings,
  'robust' | 'confidenceLevel' | 'intervals' | 'bootstrapSeed'
>;

export type CovarianceSettings = Pick<StatisticsSettings, 'robust' | 'confidenceLevel'>;

/** The settings that bands and derived estimates depend on. */
export const getCovarianceSettings = ({
  robust,
  confidenceLevel,
}: StatisticsSettings): CovarianceSettings => ({
  robust,
  confidenceLevel,
});

/** The settings that the coefficient table depends on. */
export const getInferenceSettings = ({
  robust,
  confidenceLevel,
  intervals,
  bootstrapSeed,
}: StatisticsSettings): InferenceSettings => ({
  robust,
  confidenceLevel,
  intervals,
  bootstrapSeed,
});
