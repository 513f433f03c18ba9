/** The teacher's decisions, which a workbook stores. Automatic marks are never stored. */
import * as z from 'zod';
import { pointsSchema } from '../lesson/question';

export const MAX_COMMENT_LENGTH = 5_000;

/** It applies to one answer, so that it does not pass to a different answer in a later submission. */
const manualMarkSchema = z.object({
  /** Normalised. */
  studentId: z.string(),
  itemId: z.string(),
  answerChecksum: z.int(),
  /** Absent where the automatic mark stands. */
  points: pointsSchema.optional(),
  comment: z.string().max(MAX_COMMENT_LENGTH).optional(),
});

export const markingSchema = z.object({
  manualMarks: z.array(manualMarkSchema).optional(),
  /** Of earlier hand-outs whose submissions are marked nonetheless. */
  acceptedFingerprints: z.array(z.string()).optional(),
  /** Where a student has several submissions, the one that counts in place of the latest. */
  selectedSubmissions: z.array(z.object({ studentId: z.string(), checksum: z.int() })).optional(),
});

export type Marking = z.infer<typeof markingSchema>;
export type ManualMark = z.infer<typeof manualMarkSchema>;
export type ManualMarkKey = Pick<ManualMark, 'studentId' | 'itemId' | 'answerChecksum'>;

/** Applies `change` to the manual mark of `key`, and removes a mark that is left without points or comment. */
export function changeManualMark(
  marking: Marking,
  key: ManualMarkKey,
  change: Pick<ManualMark, 'points' | 'comment'>,
): Marking {
  const { manualMarks = [] } = marking;
  const previous = manualMarks.find(
    ({ studentId, itemId, answerChecksum }) =>
      studentId === key.studentId && itemId === key.itemId && answerChecksum === key.answerChecksum,
  );
  const mark = { ...previous, ...key, ...change };
  const others = manualMarks.filter((other) => other !== previous);
  return { ...marking, manualMarks: mark.points === undefined && !mark.comment ? others : [...others, mark] };
}

export function setFingerprintAccepted(marking: Marking, fingerprint: string, isAccepted: boolean): Marking {
  const others = marking.acceptedFingerprints?.filter((other) => other !== fingerprint) ?? [];
  return { ...marking, acceptedFingerprints: isAccepted ? [...others, fingerprint] : others };
}

export function selectSubmission(marking: Marking, studentId: string, checksum: number): Marking {
  const others = marking.selectedSubmissions?.filter((other) => other.studentId !== studentId) ?? [];
  return { ...marking, selectedSubmissions: [...others, { studentId, checksum }] };
}
