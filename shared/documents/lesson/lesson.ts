import * as z from 'zod';
import { editSchema, importOptionsSchema } from '../../table/data-spec';
import { studentDrawSchema } from '../../table/generated-data';
import { quantityNames } from './quantities';
import {
  MAX_LESSON_TEXT_LENGTH,
  MAX_LESSON_TITLE_LENGTH,
  MAX_GOAL_CONDITIONS,
  MAX_LESSON_STEPS,
  MAX_STEP_QUESTIONS,
} from './limits';
import { idSchema, pointsSchema, questionSchema } from './question';
import { sceneSchema } from '../workspace/scene';

/** A comparison rather than an expression, so that an untrusted lesson cannot execute code. */
const conditionSchema = z.object({
  quantity: z.enum(quantityNames),
  relation: z.enum(['below', 'at-most', 'is', 'at-least', 'above']),
  value: z.union([z.number(), z.string().max(MAX_LESSON_TITLE_LENGTH)]),
});

/** A workspace without its files, notes and lesson. */
export const setupSchema = sceneSchema.extend({
  /** One for each of the workbook's sources. */
  importOptions: z.array(importOptionsSchema).max(2),
  edits: z.array(editSchema),
});

/** It has a hexadecimal digit for every four columns. */
export const fingerprintSchema = z.string().max(1000);

const titleSchema = z.string().max(MAX_LESSON_TITLE_LENGTH);
/** Markdown with maths. */
const textSchema = z.string().max(MAX_LESSON_TEXT_LENGTH);

const stepSchema = z.object({
  title: titleSchema,
  text: textSchema,
  setup: setupSchema,
  /** Met when all conditions are true simultaneously. Empty for a step without a goal. */
  goal: z.array(conditionSchema).max(MAX_GOAL_CONDITIONS),
  /** Shown once the goal has been met. */
  explanation: textSchema,
  /** Read through `getGoalPoints`. */
  goalPoints: pointsSchema.optional(),
  /** Lets any change to the data or the model count towards the goal, when it is marked. */
  allowsAnyChange: z.boolean().optional(),
  questions: z.array(questionSchema).max(MAX_STEP_QUESTIONS).optional(),
});

export const lessonSchema = z
  .object({
    title: titleSchema,
    /** Identifies the lesson in submissions, across edits. Assigned with the mode or the first question. */
    id: idSchema.optional(),
    /** Identifies the version that was handed out. Present only in a hand-out. */
    fingerprint: fingerprintSchema.optional(),
    /** `practice` by default. An assignment gives no feedback on answers. */
    mode: z.enum(['practice', 'assignment']).optional(),
    /** How each student's ID makes their data. Absent where all have the teacher's. */
    studentData: studentDrawSchema.shape.method.optional(),
    steps: z.array(stepSchema).min(1).max(MAX_LESSON_STEPS),
    /** The index of the current step. */
    position: z.int().min(0),
  })
  .refine(({ position, steps }) => position < steps.length, { path: ['position'] });

export type GoalCondition = z.infer<typeof conditionSchema>;
export type StepSetup = z.infer<typeof setupSchema>;
export type LessonStep = z.infer<typeof stepSchema>;
export type Lesson = z.infer<typeof lessonSchema>;
