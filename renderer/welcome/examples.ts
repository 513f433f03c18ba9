import { type CatalogueEntry, exampleCatalogue, lessonCatalogue } from '../../examples/workbooks/catalogue';
import { platform } from '../platform/platform';
import { replaceWorkspace } from '../state/workspace/workspace';
import { confirmDiscard } from '../document/workbook-file';

export interface Example extends Omit<CatalogueEntry, 'load'> {
  open(): Promise<void>;
}

const dataFiles = import.meta.glob<string>('../../examples/*.{csv,dat}', {
  query: '?raw',
  import: 'default',
});

async function openExample({ title, load }: CatalogueEntry): Promise<void> {
  if (!(await confirmDiscard())) return;
  const [source, { createExampleWorkspace: workspaceOf }] = await Promise.all([
    load(),
    import('../../examples/workbooks/workbook-source'),
  ]);
  const files = source.files.map(async (name) =>
    platform.store(name, new TextEncoder().encode(await dataFiles[`../../examples/${name}`]())),
  );
  replaceWorkspace(workspaceOf(source, title, await Promise.all(files)));
}

const createExample = (entry: CatalogueEntry): Example => ({ ...entry, open: () => openExample(entry) });

export const examples = exampleCatalogue.map(createExample);
export const lessons = lessonCatalogue.map(createExample);
