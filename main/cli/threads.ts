/** The command's threads. This runs before the rest of the command is loaded, so that they start meanwhile. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { scanTuning } from '#shared/table/text/tuning';
import { NodeThreads } from '../node/node-threads';
import { isRestarted, restartIfAddressSpaceIsLimited } from './address-space';

function isLargeFilePath(arg: string): boolean {
  try {
    return statSync(arg).size >= scanTuning.threadedBytes;
  } catch {
    return false;
  }
}

restartIfAddressSpaceIsLimited();

/** Each further thread reserves its own address space, so under a limit on it there is only one. */
export const threads = new NodeThreads(join(__dirname, 'slopewise.cjs'), isRestarted ? 1 : undefined);

if (process.argv.slice(3).some(isLargeFilePath)) threads.startAll();
