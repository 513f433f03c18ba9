import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ flags: ['unstable_native_nodejs_ts_config'] });

test.each([
  ['shared/table/a.ts', '../model/design', true],
  ['shared/table/text/a.ts', '../../engine/session', true],
  ['shared/model/a.ts', 'node:fs', true],
  ['shared/plots/a.ts', 'chart.js', true],
  ['shared/plots/drawing/a.ts', 'chart.js/helpers', false],
  ['shared/plots/drawing/a.ts', '../../engine/session', true],
  ['shared/plots/drawing/a.ts', 'vue', true],
  ['renderer/a.ts', '../main/app/disk', true],
  ['renderer/a.ts', 'electron', true],
  ['main/app/a.ts', '../../renderer/state/engine/engine-client', true],
  ['main/cli/a.ts', '../app/settings', true],
  ['main/cli/commands/a.ts', '../../utility/engine', true],
  ['main/node/a.ts', '../app/settings', true],
  ['shared/engine/a.ts', '../platform/commands', true],
  ['main/cli/a.ts', '../node/disk', false],
  ['shared/model/a.ts', '../table/table', false],
  ['renderer/a.ts', '#shared/base/format', false],
])('%s importing %s is forbidden: %s', async (filePath, imported, forbidden) => {
  const [{ messages }] = await eslint.lintText(`import '${imported}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(forbidden ? ['no-restricted-imports'] : []);
});
