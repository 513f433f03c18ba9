import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { createHighsPlugin } from './tools/highs-plugin.ts';
import { resolveProjectPath } from './tools/project.ts';

const TEST_FILES = 'test/{unit,cli,reference}/**/*.test.ts';

/** A file that mocks a module needs its own module cache. The others share one, so the engine is imported once. */
const mockingFiles = globSync(TEST_FILES, { cwd: resolveProjectPath() })
  .filter((path) => /\bvi\.(mock|doMock|hoisted)\(/.test(readFileSync(resolveProjectPath(path), 'utf8')))
  .map((path) => path.replaceAll('\\', '/'));

const createProject = (name: string, test: object) => ({
  plugins: [createHighsPlugin()],
  test: {
    name,
    setupFiles: ['test/support/seed-properties.ts'],
    // Timeouts only end a hang. No test asserts a duration.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    ...test,
  },
});

export default defineConfig({
  test: {
    globalSetup: ['tools/assemble.ts'],
    // The default leaves one core idle, which is half of a two-core machine.
    maxWorkers: availableParallelism(),
    projects: [
      createProject('shared', { include: [TEST_FILES], exclude: mockingFiles, isolate: false }),
      createProject('isolated', { include: mockingFiles }),
    ],
  },
});
