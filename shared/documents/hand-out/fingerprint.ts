/**
 * A fingerprint is "checksum-mask". The checksum covers what a student's answers depend on, and nothing that reveals
 * or weights them. The mask selects the teacher's columns that were added although no step uses them, so that the
 * marker can build the same hand-out again.
 */
import { crc32 } from '@exodus/bytes/crc.js';
import { type Files, readBytes } from '../../base/files';
import { computeJsonChecksum } from '../../base/json-checksum';
import type { Source } from '../../table/data-spec';
import type { Lesson, LessonStep } from '../lesson/lesson';

const getAnswerInputs = ({ text, goal, questions = [], setup }: LessonStep): unknown => [
  text,
  goal,
  questions.map((question) => ({ ...question, key: undefined, points: undefined })),
  [setup.edits, setup.model, setup.run, { ...setup.statistics, section: undefined }],
];

/** `extraIndices` are indices of the teacher's columns. */
export async function computeFingerprint(
  files: Files,
  sources: Source[],
  { studentData, steps }: Lesson,
  extraIndices: number[],
): Promise<string> {
  const contents = [];
  for (const { file, simulation } of sources)
    contents.push([crc32(await readBytes(files, file)), simulation]);
  const checksum = computeJsonChecksum([contents, studentData, steps.map(getAnswerInputs)]);
  const mask = extraIndices.reduce((bits, index) => bits | (1n << BigInt(index)), 0n);
  return `${checksum.toString(16)}-${mask.toString(16)}`;
}

/** The elements of `columnIndices` that the mask of the untrusted `fingerprint` selects. */
export function selectExtraColumns(fingerprint: string, columnIndices: number[]): number[] {
  const mask = BigInt(`0x${/-([\da-f]+)$/.exec(fingerprint)?.[1] ?? 0}`);
  return columnIndices.filter((index) => (mask >> BigInt(index)) & 1n);
}
