/** Applies the teacher's decisions to the automatic marks. It is pure and fast, so a decision needs no query. */
import { formatQuantity } from '../../base/format';
import { normaliseStudentId } from '../submission/student-id';
import { formatCsv } from '../tables/csv';
import type { AutomaticMark, MarkedFiles, MarkedSubmission, MarkItem, RejectedFile } from './marked-files';
import type { ManualMark, ManualMarkKey, Marking } from './marking';

export interface Mark extends AutomaticMark {
  key: ManualMarkKey;
  /** Null until the teacher gives them. */
  points: number | null;
  automaticPoints: number | null;
  manual?: ManualMark;
  /** Where there is no `manual`: the one for another answer of this student to this item. */
  supersededManual?: ManualMark;
}

export interface GradebookRow extends MarkedSubmission {
  normalisedId: string;
  marks: Mark[];
  total: number;
  unmarkedCount: number;
}

export interface Gradebook {
  title: string;
  items: MarkItem[];
  maxTotal: number;
  rows: GradebookRow[];
  rejectedFiles: RejectedFile[];
}

/** Rounded, so that 0.1 + 0.2 is 0.3. */
const sumPoints = (points: (number | null)[]): number =>
  Number(points.reduce<number>((sum, value) => sum + (value ?? 0), 0).toPrecision(12));

const { compare: compareNaturally } = new Intl.Collator('en', { numeric: true });

function createRow(submission: MarkedSubmission, items: MarkItem[], manualMarks: ManualMark[]): GradebookRow {
  const normalisedId = normaliseStudentId(submission.studentId);
  const ownMarks = manualMarks.filter(({ studentId }) => studentId === normalisedId);
  const marks = submission.marks.map((mark, index): Mark => {
    const { id: itemId, maxPoints } = items[index];
    const { status, answerChecksum } = mark;
    const itemMarks = ownMarks.filter((other) => other.itemId === itemId);
    const manual = itemMarks.find((other) => other.answerChecksum === answerChecksum);
    const automaticPoints =
      status === 'unmarked' && maxPoints > 0 ? null : status === 'correct' ? maxPoints : 0;
    return {
      ...mark,
      key: { studentId: normalisedId, itemId, answerChecksum },
      points: manual?.points === undefined ? automaticPoints : Math.min(manual.points, maxPoints),
      automaticPoints,
      manual,
      supersededManual: manual ? undefined : itemMarks.at(-1),
    };
  });
  const points = marks.map((mark) => mark.points);
  const unmarkedCount = points.filter((value) => value === null).length;
  return { ...submission, normalisedId, marks, total: sumPoints(points), unmarkedCount };
}

const describeOutdated = ({ fingerprint }: MarkedSubmission): string =>
  fingerprint
    ? 'It answers another version of this assignment: the data, a step or a question has changed since it was handed out.'
    : 'It was handed in from the teacher’s workbook, not from a copy exported for students.';

/** Of a student's submissions, the one that the teacher selected counts, or else the one saved last. */
export function createGradebook(
  { title, items, submissions, rejectedFiles: unreadFiles }: MarkedFiles,
  { manualMarks = [], acceptedFingerprints = [], selectedSubmissions = [] }: Marking = {},
): Gradebook {
  const isSelected = ({ studentId, checksum }: MarkedSubmission): boolean =>
    selectedSubmissions.some(
      (other) => other.checksum === checksum && other.studentId === normaliseStudentId(studentId),
    );
  const ranked = submissions.toSorted(
    (first, second) =>
      Number(isSelected(second)) - Number(isSelected(first)) ||
      Date.parse(second.savedAt) - Date.parse(first.savedAt) ||
      // The original precedes its copy "name (1)".
      first.path.length - second.path.length ||
      compareNaturally(first.path, second.path),
  );
  const rows = new Map<string, GradebookRow>();
  const rejectedFiles = [...unreadFiles];
  for (const submission of ranked) {
    const { path, studentId, checksum, isOutdated, fingerprint } = submission;
    const counted = rows.get(normaliseStudentId(studentId));
    if (isOutdated && !acceptedFingerprints.includes(fingerprint)) {
      rejectedFiles.push({
        path,
        studentId,
        kind: 'outdated',
        message: describeOutdated(submission),
        submission,
      });
    } else if (counted?.checksum === checksum) {
      rejectedFiles.push({ path, studentId, kind: 'duplicate', message: `It is a copy of ${counted.path}.` });
    } else if (counted) {
      const cause = isSelected(counted) ? 'you selected it' : 'it is the latest';
      const message = `This student also handed in ${counted.path}, which counts because ${cause}.`;
      rejectedFiles.push({ path, studentId, kind: 'duplicate', message, submission });
    } else rows.set(normaliseStudentId(studentId), createRow(submission, items, manualMarks));
  }
  return {
    title,
    items,
    maxTotal: sumPoints(items.map(({ maxPoints }) => maxPoints)),
    rows: [...rows.values()].sort((first, second) =>
      compareNaturally(first.normalisedId, second.normalisedId),
    ),
    rejectedFiles: rejectedFiles.sort((first, second) => compareNaturally(first.path, second.path)),
  };
}

/** An item that is still to be marked is an empty field. */
export const formatGradebookCsv = ({ items, rows, maxTotal }: Gradebook): string =>
  formatCsv({
    header: ['student', ...items.map(({ label }) => label), 'total', 'out_of', 'unmarked'],
    rows: rows.map(({ studentId, marks, total, unmarkedCount }) => [
      studentId.trim(),
      ...marks.map(({ points }) => points),
      total,
      maxTotal,
      unmarkedCount,
    ]),
  });

export const countUnmarked = ({ rows }: Gradebook): number =>
  rows.reduce((count, { unmarkedCount }) => count + unmarkedCount, 0);

/** "98 students. 12 answers to mark by hand. 2 files not counted." */
export function describeGradebook(gradebook: Gradebook): string {
  const [unmarkedCount, rejectedCount] = [countUnmarked(gradebook), gradebook.rejectedFiles.length];
  return [
    `${formatQuantity(gradebook.rows.length, 'student')}.`,
    unmarkedCount > 0 && `${formatQuantity(unmarkedCount, 'answer')} to mark by hand.`,
    rejectedCount > 0 && `${formatQuantity(rejectedCount, 'file')} not counted.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The outcome in a word or two. It ignores a manual mark. */
export function describeStatus({ status }: AutomaticMark, { question }: MarkItem): string {
  if (status === 'unmarked') return question?.kind === 'text' ? 'Marked by hand' : 'Not checked';
  if (!question) return status === 'correct' ? 'Met' : 'Not met';
  return { correct: 'Right', incorrect: 'Wrong', unreadable: 'Unreadable', blank: 'No answer' }[status];
}
