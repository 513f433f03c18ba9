import * as z from 'zod';
import { typedCaseSchema } from '../../analysis/prediction/typed-case';
import { limits } from '../../base/limits';
import { answerQuantityNames } from './answer-quantities';
import { MAX_CHOICES, MAX_POINTS, MAX_QUESTION_TEXT_LENGTH, MIN_CHOICES } from './limits';

export const idSchema = z.string().regex(/^[\w-]{1,64}$/);
export const pointsSchema = z.number().min(0).max(MAX_POINTS);
/** Markdown with maths. */
const textSchema = z.string().max(MAX_QUESTION_TEXT_LENGTH);

/** A result of a step's fit or run. `answerQuantities[name]` determines which other fields apply. */
const answerQuantitySchema = z.object({
  name: z.enum(answerQuantityNames),
  /** The `name` of a `Parameter`. */
  parameter: z.string().optional(),
  /** With several classes: the class of the parameter, or the class whose probability is predicted. */
  class: z.string().optional(),
  /** The iteration of the run; its last by default. */
  steps: z.int().min(0).max(limits.iterations).optional(),
  /** The case to predict. */
  values: typedCaseSchema.shape.values.optional(),
});

/** A relative tolerance is a fraction of the expected value. */
const toleranceSchema = z.object({ kind: z.enum(['absolute', 'relative']), value: z.number().min(0) });

const baseSchema = z.object({ id: idSchema, prompt: textSchema, points: pointsSchema });
/** `explanation` is shown after an answer in practice mode. For a text question it is the model answer. */
const keySchema = z.object({ explanation: textSchema });

/** `key` holds everything that reveals the answer. It is absent in the hand-out of an assignment. */
export const questionSchema = z.discriminatedUnion('kind', [
  baseSchema.extend({
    kind: z.literal('number'),
    key: keySchema.extend({ quantity: answerQuantitySchema, tolerance: toleranceSchema }).optional(),
  }),
  baseSchema.extend({
    kind: z.literal('choice'),
    choices: z.array(textSchema).min(MIN_CHOICES).max(MAX_CHOICES),
    key: keySchema.extend({ choiceIndex: z.int().min(0) }).optional(),
  }),
  baseSchema.extend({ kind: z.literal('text'), key: keySchema.optional() }),
]);

export type AnswerQuantity = z.infer<typeof answerQuantitySchema>;
export type Tolerance = z.infer<typeof toleranceSchema>;
export type Question = z.infer<typeof questionSchema>;
export type NumberQuestion = Extract<Question, { kind: 'number' }>;
export type ChoiceQuestion = Extract<Question, { kind: 'choice' }>;
