/**
 * Takes a picture of the built app, on a virtual display if there is no other:
 *
 *   node tools/screenshot.ts out.png [FILE…] [--view data] [--size 1920x1080] [--dark] [--web] [--do CODE]
 *
 * CODE is awaited first, with Playwright's `page` and the tests' `app` in scope.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright';
import { runnerImport } from 'vite';
import { resolveProjectPath } from './project.ts';
import { wrapWithDisplay } from './runtimes.ts';

/** What this tool uses of the test harness, which has no type annotations. */
interface Edition {
  getUnavailableReason(): string | undefined;
  launch(
    files: string[],
    directory: string,
  ): Promise<
    { page: Page; errors: string[] } & Record<
      'resize' | 'setTheme' | 'runCommand' | 'waitUntilIdle' | 'kill',
      (...args: unknown[]) => Promise<void>
    >
  >;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    view: { type: 'string' },
    size: { type: 'string', default: '1280x720' },
    dark: { type: 'boolean' },
    web: { type: 'boolean' },
    do: { type: 'string' },
  },
});
const [outputPath, ...files] = positionals.map((path) => resolve(path));

const [program, ...args] = wrapWithDisplay(process.argv);
if (program !== process.argv[0]) process.exit(spawnSync(program, args, { stdio: 'inherit' }).status);

const { module } = await runnerImport<Record<string, Edition | undefined>>(
  resolveProjectPath(`test/desktop/support/${values.web ? 'web' : 'desktop'}-app.ts`),
);
const Edition = (module.WebApp ?? module.DesktopApp)!;
if (Edition.getUnavailableReason()) throw new Error(Edition.getUnavailableReason());

const directory = mkdtempSync(join(tmpdir(), 'slopewise-screenshot-'));
const app = await Edition.launch(files, directory);
try {
  await app.resize(...values.size.split('x').map(Number));
  await app.setTheme(values.dark ? 'dark' : 'light');
  if (values.view) await app.runCommand(`view-${values.view}`);
  await app.waitUntilIdle();
  if (values.do) await new Function('app', 'page', `return (async () => { ${values.do} })()`)(app, app.page);
  await app.waitUntilIdle();
  await app.page.screenshot({ path: outputPath });
} finally {
  await app.kill();
  await rm(directory, { recursive: true, force: true, maxRetries: 5 });
  for (const error of app.errors) console.error(error);
}
