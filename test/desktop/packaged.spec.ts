import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { flipFuses, FuseV1Options, FuseVersion, getCurrentFuseWire } from '@electron/fuses';
import { findElectron } from '../../tools/runtimes.ts';
import { resolveProjectPath } from '../../tools/project.ts';
import { DesktopApp } from './support/desktop-app';
import { expect, test } from './support/fixture';
import { expectHeightsFit, expectSmallFit, copyHeightFiles } from './support/heights';

function buildUnpacked(directory) {
  const runtime = dirname(findElectron());
  const version = readFileSync(join(runtime, 'version'), 'utf8').trim();
  const settings = [
    `-c.electronDist=${runtime}`,
    `-c.electronVersion=${version}`,
    `-c.directories.output=${directory}`,
  ];
  const builder = ['node_modules/electron-builder/cli.js', '--linux', 'dir', '--publish', 'never'];
  execFileSync(process.execPath, [...builder, ...settings], { cwd: resolveProjectPath() });
  return join(
    directory,
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
    'slopewise',
  );
}

test('the packaged app has its fuses set, and works outside the checkout @desktop @exhaustive', async ({
  launch,
  directory,
}) => {
  test.skip(process.platform !== 'linux', 'this builds the Linux package');
  test.skip(Boolean(DesktopApp.getUnavailableReason()), DesktopApp.getUnavailableReason());
  const packaged = buildUnpacked(join(directory, 'release'));

  const wire = await getCurrentFuseWire(packaged);
  const expected = {
    RunAsNode: false,
    EnableNodeOptionsEnvironmentVariable: false,
    EnableNodeCliInspectArguments: false,
    GrantFileProtocolExtraPrivileges: false,
    OnlyLoadAppFromAsar: true,
    EnableEmbeddedAsarIntegrityValidation: true,
  };
  for (const [name, isOn] of Object.entries(expected))
    expect(String.fromCharCode(wire[FuseV1Options[name]]), name).toBe(isOn ? '1' : '0');
  // Playwright drives the main process through the inspector, so this one copy allows it.
  await flipFuses(packaged, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true });

  const app = await launch(copyHeightFiles(directory), { packaged });
  await expectHeightsFit(app);
  const inside = await app.electron.evaluate(({ app }) => {
    const { readdirSync } = process.getBuiltinModule('node:fs');
    return [
      app.isPackaged,
      readdirSync(app.getAppPath()).sort(),
      readdirSync(`${app.getAppPath()}/dist`).sort(),
    ];
  });
  expect(inside).toEqual([
    true,
    ['LICENSE', 'build', 'dist', 'package.json'],
    ['app', 'licences.txt', 'page', 'web'],
  ]);

  const page = await app.withSaveDialog('students.html', async () => {
    await app.runCommand('export-students');
    await app.page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click();
  });
  expect(readFileSync(page, 'utf8')).toMatch(/data-name="[^"]*\.slopewise"/);

  // Threads and the linear programme are loaded from inside the archive only when they are needed.
  writeFileSync(join(directory, 'tall.dat'), '1 1.1\n2 2.2\n3 2.7\n4 3.8\n'.repeat(1_000_000));
  await app.open(join(directory, 'tall.dat'));
  await expectSmallFit(app);
  writeFileSync(join(directory, 'separated.dat'), '1 0\n2 0\n2 1\n4 1\n');
  await app.open(join(directory, 'separated.dat'));
  await expect(app.page.getByText('partly separated').first()).toBeVisible();
});
