import { existsSync, readFileSync } from 'node:fs';

const LIMITS_PATH = '/proc/self/limits';
const NO_GUARD_PAGES_FLAG = '--disable-wasm-trap-handler';

export const isRestarted = process.execArgv.includes(NO_GUARD_PAGES_FLAG);

/**
 * Node reserves 10 GB of address space around each WebAssembly memory, which `ulimit -v` on a shared server
 * forbids. Only a flag at launch turns that off, so under such a limit the command re-executes itself with it.
 */
export function restartIfAddressSpaceIsLimited(): void {
  if (isRestarted || !existsSync(LIMITS_PATH)) return;
  if (!/^Max address space +\d/m.test(readFileSync(LIMITS_PATH, 'latin1'))) return;
  const args = [NO_GUARD_PAGES_FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, signal } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}
