import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import { resolveProjectPath } from '../../tools/project.ts';
import { diagnoseSandbox } from '../../tools/runtimes.ts';
import { createTemporaryDirectory } from '../support/temporary-directory';

test('electron-builder accepts the configuration, which claims only workbooks', async () => {
  const config = await getConfig(resolveProjectPath(), null, null);
  await validateConfiguration(config, { isEnabled: false });
  expect(config.fileAssociations.map(({ ext }) => ext)).toEqual(['slopewise']);
  expect(config.portable.unpackDirName).toBe(true);
  expect(config.toolsets.appimage).toMatch(/^[1-9]/);
});

test('the sandbox is diagnosed only where AppArmor restricts user namespaces', () => {
  const directory = join(createTemporaryDirectory(), "slopewise's clone");
  mkdirSync(directory);
  const restrictionPath = join(directory, 'restriction');
  const getDiagnosis = () => diagnoseSandbox(join(directory, 'electron'), restrictionPath);
  writeFileSync(join(directory, 'chrome-sandbox'), '');

  expect(getDiagnosis()).toBeUndefined();
  writeFileSync(restrictionPath, '0\n');
  expect(getDiagnosis()).toBeUndefined();
  writeFileSync(restrictionPath, '1\n');
  expect(getDiagnosis()).toMatch(/AppArmor.*\n.*chmod 4755 '.*slopewise'\\''s .*chrome-sandbox'$/);
});
