import { runnerImport } from 'vite';
import { resolveProjectPath } from '../project.ts';

export default async function buildLessons(): Promise<void> {
  await runnerImport(resolveProjectPath('tools/write-lessons.ts'), { logLevel: 'warn' });
}
