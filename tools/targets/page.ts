/** dist/page: the renderer, as the desktop app serves it. */
import { bundlePage } from '../bundling.ts';
import { resolveProjectPath } from '../project.ts';

export default async function buildPage(): Promise<void> {
  await bundlePage({ build: { outDir: resolveProjectPath('dist/page') } });
}
