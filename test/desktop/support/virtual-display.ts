import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/**
 * Starts an X server for the programs that this process launches, so that parallel workers share neither the focus nor
 * the clipboard. Returns the server's process.
 */
export async function startVirtualDisplay(xvfbPath) {
  const server = spawn(xvfbPath, ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [displayNumber] = await once(createInterface(server.stdout), 'line');
  Object.assign(process.env, { DISPLAY: `:${displayNumber}`, XDG_SESSION_TYPE: 'x11' });
  delete process.env.WAYLAND_DISPLAY;
  return server;
}
