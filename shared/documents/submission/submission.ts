/** The file that a student hands in. docs/submission-format.md specifies it. */
import * as z from 'zod';
import { fingerprintSchema, setupSchema } from '../lesson/lesson';
import { MAX_LESSON_STEPS, MAX_LESSON_TEXT_LENGTH, MAX_LESSON_TITLE_LENGTH } from '../lesson/limits';
import { MAX_STUDENT_ID_LENGTH, normaliseStudentId } from './student-id';

export const SUBMISSION_VERSION = 1;
export const MAX_SUBMISSION_BYTES = 5_000_000;
export const MAX_ANSWER_LENGTH = 5_000;

const identifierSchema = z.string().max(MAX_LESSON_TITLE_LENGTH);

export const submissionSchema = z.object({
  assignment: z.object({
    id: identifierSchema,
    /** Only for messages. */
    title: identifierSchema,
    /** Identifies the version that was handed out. */
    fingerprint: fingerprintSchema,
  }),
  /** As typed. */
  studentId: z
    .string()
    .max(MAX_STUDENT_ID_LENGTH)
    .refine((studentId) => normaliseStudentId(studentId) !== ''),
  /** By the student's clock, as `Date.toISOString` writes it. */
  savedAt: z.iso.datetime(),
  /** `text` is as typed. For a choice it is the option's index, counting from 0. */
  answers: z.array(z.object({ questionId: identifierSchema, text: z.string().max(MAX_ANSWER_LENGTH) })),
  /** The state in which each goal was met. */
  goals: z.array(z.object({ stepIndex: z.int().min(0), setup: setupSchema })).max(MAX_LESSON_STEPS),
  notes: z.string().max(MAX_LESSON_TEXT_LENGTH),
});

export type Submission = z.infer<typeof submissionSchema>;
