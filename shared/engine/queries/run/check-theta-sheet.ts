import type { FeatureScaling } from '../../../analysis/check-theta/exercise';
import { parseThetaSheet, type ThetaEntry } from '../../../analysis/check-theta/theta-sheet';
import {
  summariseThetaCheck,
  type ThetaOutcome,
  thetaStatuses,
} from '../../../analysis/check-theta/theta-status';
import { parseTheta } from '../../../analysis/run/parse-theta';
import { type FileRef, readBytes } from '../../../base/files';
import { overrideProgress } from '../../../base/fixed-progress';
import { InputError, type Notice } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { getObjective } from '../../results/fit';
import type { Session } from '../../session';
import { checkTheta, type CheckThetaRequest } from './check-theta';

export interface ThetaSheetRequest extends Omit<CheckThetaRequest, 'theta' | 'early' | 'features'> {
  file: FileRef;
  /** Of `file`, unless it has a byte-order mark; UTF-8 by default. */
  encoding?: string;
  /** Each student gets the best outcome under any of these. */
  featureScalings: FeatureScaling[];
}

export type ThetaSheetRow = ThetaEntry & ThetaOutcome;

const MAX_SHEET_BYTES = 20_000_000;
const MAX_THETA_LENGTH = 20_000;

/** Check my θ for each row of a CSV file of students. */
export async function checkThetaSheet(
  session: Session,
  { file, encoding = 'utf-8', featureScalings, ...settings }: ThetaSheetRequest,
  context: TaskContext,
): Promise<{ rows: ThetaSheetRow[]; notices: Notice[] }> {
  if (file.size > MAX_SHEET_BYTES)
    throw new InputError(
      'bad-answers',
      `${file.name} is larger than the limit of ${MAX_SHEET_BYTES / 1e6} MB.`,
    );
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  const text = legacyHookDecode(await readBytes(session.files, file), encoding);
  const entries = parseThetaSheet(text, file.name);
  // An invalid start is the teacher's error, and must not be reported as every student's.
  if (settings.start)
    parseTheta(settings.start, (await getObjective(session, settings, false, context)).size);

  const rows: ThetaSheetRow[] = [];
  const rowContext = overrideProgress(context, `Checking ${file.name}`, () => rows.length / entries.length);
  async function checkEntry(theta: string, features: FeatureScaling): Promise<ThetaOutcome> {
    try {
      if (theta.length > MAX_THETA_LENGTH) throw new InputError('bad-theta', 'It is too long to be a θ.');
      return summariseThetaCheck(
        theta,
        await checkTheta(session, { ...settings, features, theta }, rowContext),
      );
    } catch (error) {
      if (!(error instanceof InputError) || error.notice.code !== 'bad-theta') throw error;
      return { status: 'unreadable', mistakes: [], message: theta ? error.message : 'No θ was given.' };
    }
  }
  for (const entry of entries) {
    await rowContext.checkpoint('', null);
    const outcomes: ThetaOutcome[] = [];
    for (const features of featureScalings)
      if (outcomes.at(-1)?.status !== 'correct') outcomes.push(await checkEntry(entry.theta, features));
    const getRank = ({ status }: ThetaOutcome): number => thetaStatuses.indexOf(status);
    rows.push({ ...entry, ...outcomes.sort((first, second) => getRank(first) - getRank(second))[0] });
  }
  const message = `${file.name} is not in ${encoding.toUpperCase()}, so some letters show as �.`;
  return {
    rows,
    notices: text.includes('�') ? [{ code: 'answers-encoding', severity: 'warning', message }] : [],
  };
}
