import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '#shared/base/notice';
import {
  createGradebook,
  describeGradebook,
  formatGradebookCsv,
  type Gradebook,
} from '#shared/documents/marking/gradebook';
import { groupWrongAnswers } from '#shared/documents/marking/wrong-answers';
import type { Lesson } from '#shared/documents/lesson/lesson';
import { readWorkbook } from '#shared/documents/workbook/reader';
import { isWorkbook } from '#shared/documents/workbook/signature';
import { markReturnedFiles } from '#shared/engine/results/marks';
import { translateDiskError } from '../../node/disk-errors';
import { context, disk, session } from '../engine';
import { openReturnedFiles } from '../returned-files';
import { printError, printJson, printText } from '../terminal/output';
import { sanitiseLine } from '../terminal/sanitise';

async function writeFeedback(gradebook: Gradebook, lesson: Lesson, directory: string): Promise<void> {
  const { writeFeedbackPages } = await import('#shared/documents/marking/feedback-page');
  await mkdir(directory, { recursive: true }).catch((error) => {
    throw translateDiskError(error, 'write', directory);
  });
  for (const { name, page } of writeFeedbackPages(gradebook, lesson))
    await disk.write(disk.createTarget(join(directory, name)), [new TextEncoder().encode(page)]);
}

const formatGradebookJson = (gradebook: Gradebook): object => ({
  title: gradebook.title,
  outOf: gradebook.maxTotal,
  items: gradebook.items.map(({ label, prompt, maxPoints }, index) => ({
    ...{ label, prompt, outOf: maxPoints },
    wrongAnswers: groupWrongAnswers(gradebook, index).map(({ answers, mistakes, reason, rows }) => ({
      ...{ count: rows.length, answers, reason },
      mistakes: mistakes.map(({ title }) => title),
    })),
  })),
  students: gradebook.rows.map(({ studentId, path, total, unmarkedCount, notes, marks }) => ({
    ...{ student: studentId, file: path, total, unmarked: unmarkedCount, notes },
    marks: marks.map(({ points, status, answer, expected, mistakes, reason, manual }) => ({
      ...{ points, status, answer, expected, reason },
      mistakes: mistakes.map(({ title }) => title),
      isManual: manual?.points !== undefined,
      comment: manual?.comment,
    })),
  })),
  notCounted: gradebook.rejectedFiles.map(({ path, kind, message, studentId }) => ({
    ...{ file: path, student: studentId, kind, message },
  })),
});

export async function runGradeCommand(
  assignmentPath: string,
  paths: string[],
  flags: { feedback?: string; acceptOutdated?: boolean; json?: boolean },
): Promise<void> {
  const file = await disk.open(assignmentPath);
  if (!(await isWorkbook(disk, file)))
    throw new InputError(
      'not-an-assignment',
      `${file.name} is not a workbook. ASSIGNMENT is the .slopewise file in which you wrote the questions.`,
    );
  const { data, lesson, marking } = await readWorkbook(disk, file, context);
  const ownPaths = [assignmentPath, flags.feedback ?? []].flat();
  const { files, unreadFiles } = await openReturnedFiles(paths, ownPaths);
  const marked = await markReturnedFiles(session, { data, lesson, files }, context);
  const gradebook = createGradebook(
    { ...marked, rejectedFiles: [...marked.rejectedFiles, ...unreadFiles] },
    flags.acceptOutdated
      ? { ...marking, acceptedFingerprints: marked.submissions.map(({ fingerprint }) => fingerprint) }
      : marking,
  );
  const { rows, rejectedFiles } = gradebook;
  if (rows.length > 0 && flags.feedback !== undefined)
    await writeFeedback(gradebook, lesson!, flags.feedback);
  if (rows.length === 0) process.exitCode = 1;
  if (flags.json) return printJson(formatGradebookJson(gradebook));

  if (rows.length > 0) await printText(formatGradebookCsv(gradebook));
  const lines = [
    ...rejectedFiles.map(({ path, kind, message }) => `Not counted (${kind}): ${path}: ${message}`),
    ...(rejectedFiles.some(({ kind }) => kind === 'outdated')
      ? ['To mark outdated submissions as well: --accept-outdated']
      : []),
    rows.length > 0
      ? describeGradebook(gradebook)
      : `Error: No submission in ${paths.join(', ')} could be marked.`,
  ];
  await printError(lines.map((line) => `${sanitiseLine(line)}\n`).join(''));
}
