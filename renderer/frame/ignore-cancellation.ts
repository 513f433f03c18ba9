import type { App } from 'vue';
import { CancelledError } from '#shared/base/task-context';

/** A cancelled query ends the action that awaited it, and is no error. */
export function ignoreCancellation(app: App): App {
  app.config.errorHandler = (error) => {
    if (!(error instanceof CancelledError)) reportError(error);
  };
  addEventListener('unhandledrejection', (event) => {
    if (event.reason instanceof CancelledError) event.preventDefault();
  });
  return app;
}
