/** Writes each bundled lesson to dist/lessons as an ordinary workbook, for handing out. */
import { mkdirSync, rmSync } from 'node:fs';
import { noopContext } from '#shared/base/task-context';
import { writeWorkbook } from '#shared/documents/workbook/writer';
import { lessonCatalogue } from '../examples/workbooks/catalogue';
import { createExampleWorkspace } from '../examples/workbooks/workbook-source';
import { Disk } from '../main/node/disk';
import { resolveProjectPath } from './project.ts';

const outputDirectory = resolveProjectPath('dist/lessons');
rmSync(outputDirectory, { recursive: true, force: true });
mkdirSync(outputDirectory, { recursive: true });

const disk = new Disk();
for (const { id, title, load } of lessonCatalogue) {
  const source = await load();
  const files = await Promise.all(
    source.files.map((name) => disk.open(resolveProjectPath(`examples/${name}`))),
  );
  const target = disk.createTarget(`${outputDirectory}/${id}.slopewise`);
  await disk.write(
    target,
    writeWorkbook(disk, createExampleWorkspace(source, title, files), target.name, noopContext),
  );
}
