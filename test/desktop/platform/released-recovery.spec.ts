import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitWorkbook } from '../../support/workbook-bytes';
import { expect, test } from '../support/fixture';

test('a recovery file of release 8e2fc22 is restored, and replaced by a migrated copy @desktop', async ({
  launch,
  directory,
}) => {
  const recoveryDirectory = join(directory, 'user-data', 'recovery');
  mkdirSync(recoveryDirectory, { recursive: true });
  copyFileSync(
    new URL('../../fixtures/workbooks/version-1-recovery.slopewise', import.meta.url),
    join(recoveryDirectory, '1700000000000.slopewise'),
  );

  const { page } = await launch();
  await expect(page.getByText('It is back')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Degree', exact: true })).toHaveValue('2');
  await expect(() => {
    const copies = readdirSync(recoveryDirectory).map((name) => readFileSync(join(recoveryDirectory, name)));
    expect(copies.map((bytes) => splitWorkbook(bytes).workspace)).toMatchObject([
      { notes: 'Unsaved notes', data: { edits: [{ kind: 'exclude', record: 3 }] } },
    ]);
  }).toPass();
});
