import { app } from 'electron';
import { getLaunchPaths, type OpenQueue } from './open-queue';

/** macOS reports files that were opened together one by one, in a burst. */
const BATCH_WINDOW_MS = 50;

/** False if the app is already running, in which case that instance receives this launch's paths. */
export const claimSingleInstance = (): boolean => app.requestSingleInstanceLock({ paths: getLaunchPaths() });

/** Must run before the app is ready, or the file that launched it on macOS is missed. */
export function setUpLaunches(openQueue: OpenQueue): void {
  void openQueue.open(getLaunchPaths());

  app.on('second-instance', (_event, _argv, _directory, data) => {
    void openQueue.open((data as { paths?: string[] } | null)?.paths ?? []);
  });

  const batch: string[] = [];
  app.on('open-file', (event, path) => {
    event.preventDefault();
    if (batch.push(path) === 1) setTimeout(() => openQueue.open(batch.splice(0)), BATCH_WINDOW_MS);
  });
}
