import { defineConfig } from '@playwright/test';
import { findElectron, findProgram } from './tools/runtimes.ts';

/** The scenarios that depend on how the page reads, saves and recovers files. */
const HOST_SPECS = /\b(opening|workbooks|export|marking|every-view|platform\W[\w-]+)\.spec\.ts/;
const EXHAUSTIVE = /@exhaustive\b/;
const QUICK = /^(?!.*@exhaustive\b)/;
const QUICK_WEB_ONLY = /^(?!.*@exhaustive\b).*@web\b/;

/**
 * What each project runs, by the TEST_SUITE that tools/test.ts sets. The two suites are disjoint. Without TEST_SUITE
 * a project matches every test of its edition: all but those tagged @desktop or @web for the other.
 */
const suites: Record<string, Record<string, { grep?: RegExp[]; exclude?: RegExp[] }>> = {
  quick: {
    desktop: { exclude: [EXHAUSTIVE] },
    web: { grep: findElectron() ? [/@web\b/] : undefined, exclude: [EXHAUSTIVE] },
  },
  exhaustive: {
    desktop: { grep: [EXHAUSTIVE] },
    web: findElectron()
      ? { grep: [HOST_SPECS, /@web\b/], exclude: [QUICK_WEB_ONLY] }
      : { grep: [EXHAUSTIVE] },
    firefox: { grep: [QUICK, /@web\b/] },
  },
  all: { desktop: {}, web: {}, firefox: {} },
};

export default defineConfig({
  testDir: 'test/desktop',
  // Timeouts only end a hang. No test asserts a duration.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  fullyParallel: true,
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['./test/desktop/support/skip-reporter.ts']],
  projects: Object.entries(suites[process.env.TEST_SUITE ?? 'all']).map(([name, { grep, exclude = [] }]) => ({
    name,
    grep,
    // Without an X server for each worker, windows share the focus and the clipboard.
    workers: name === 'desktop' && !findProgram('Xvfb') ? 1 : undefined,
    grepInvert: [name === 'desktop' ? /@web\b/ : /@desktop\b/, ...exclude],
  })),
});
