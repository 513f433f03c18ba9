import { CommanderError } from 'commander';
import { InputError } from '#shared/base/notice';
import { translateDiskError } from '../node/disk-errors';
import { formatNoticeText } from './terminal/notices';
import { createProgram } from './program';
import { clearProgress } from './terminal/progress';
import { isClosedPipe, printError } from './terminal/output';

const EXIT_ERROR = 1;

async function reportError(failure: unknown): Promise<void> {
  if (isClosedPipe(failure)) return;
  const isFailedPrint = (failure as NodeJS.ErrnoException).syscall === 'write';
  const error = isFailedPrint ? translateDiskError(failure, 'write', 'the output') : failure;
  process.exitCode = error instanceof CommanderError ? error.exitCode : EXIT_ERROR;
  if (error instanceof CommanderError) return;
  if (error instanceof InputError) return printError(formatNoticeText(error.notice));
  const { message, stack } = error as Error;
  return printError(`Slopewise met an internal error: ${process.env.SLOPEWISE_DEBUG ? stack : message}\n`);
}

createProgram()
  .parseAsync()
  .catch(reportError)
  .catch(() => {})
  .then(clearProgress)
  // All output has been flushed by now, and waiting for the threads to terminate would only add time.
  .then(() => process.exit());
