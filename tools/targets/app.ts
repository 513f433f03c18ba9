/** dist/app: the utility process and its threads, Electron's main process, and the preload script. */
import { bundleForNode } from '../bundling.ts';

export default async function buildApp(): Promise<void> {
  await bundleForNode({ engine: 'main/utility/engine.ts', thread: 'main/node/thread.ts' }, 'dist/app');
  // Apart from the engine, so that the window does not wait for shared chunks of which it needs little.
  await bundleForNode({ main: 'main/app/main.ts' }, 'dist/app', { emptyOutDir: false });
  // A sandboxed preload script must be one CommonJS file.
  await bundleForNode({ preload: 'main/preload/preload.ts' }, 'dist/app', {
    format: 'cjs',
    emptyOutDir: false,
  });
}
