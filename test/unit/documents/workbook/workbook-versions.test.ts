/** The files in test/fixtures/workbooks represent users' saved files. Add new ones; never modify existing ones. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { noopContext } from '#shared/base/task-context';
import { decodeEmbeddedWorkbook } from '#shared/documents/hand-out/workbook-slot';
import { storedWorkspaceSchema } from '#shared/documents/workbook/format';
import { getFitSummary, loadWorkbook } from '#shared/engine/queries';
import { openContents, openPaths } from '../../../support/engine/memory-files';
import { splitWorkbook } from '../../../support/workbook-bytes';

const directory = 'test/fixtures/workbooks/';
const readFrozenSchema = (name) => JSON.parse(readFileSync(directory + name, 'utf8'));

const lowerBounds = ['minimum', 'exclusiveMinimum', 'minItems', 'minLength'];
const upperBounds = ['maximum', 'exclusiveMaximum', 'maxItems', 'maxLength'];
const listBranches = (schema) => schema.anyOf ?? schema.oneOf ?? [schema];
const listValues = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : null);

/** The paths at which the JSON Schema `current` rejects a value that `old` accepted. */
function findNarrowings(old, current, path = 'workspace') {
  if (!current) return [path];
  if (listBranches(old).length > 1 || listBranches(current).length > 1) {
    const isKept = (branch) =>
      listBranches(current).some((other) => findNarrowings(branch, other).length === 0);
    return listBranches(old).every(isKept) ? [] : [path];
  }
  const isNarrower =
    ![old.type].flat().every((type) => [current.type].flat().includes(type)) ||
    (listValues(current) && !listValues(old)?.every((value) => listValues(current).includes(value))) ||
    current.required?.some((key) => !old.required?.includes(key)) ||
    lowerBounds.some((bound) => current[bound] > (old[bound] ?? -Infinity)) ||
    upperBounds.some((bound) => current[bound] < (old[bound] ?? Infinity));
  const listChildSchemas = (schema) => ({
    ...schema.properties,
    ...schema.prefixItems,
    ...(schema.items && { '*': schema.items }),
  });
  return [
    ...(isNarrower ? [path] : []),
    ...Object.entries(listChildSchemas(old)).flatMap(([key, part]) =>
      findNarrowings(part, listChildSchemas(current)[key], `${path}.${key}`),
    ),
  ];
}

/** Version 1 had `row` in its edits, where the migration puts `record`. */
const migrateSchema = (schema) => JSON.parse(JSON.stringify(schema).replaceAll('"row"', '"record"'));

test.each(readdirSync(directory).filter((name) => name.endsWith('.json')))(
  'the current schema accepts everything that %s accepted',
  (name) => {
    expect(
      findNarrowings(migrateSchema(readFrozenSchema(name)), z.toJSONSchema(storedWorkspaceSchema)),
    ).toEqual([]);
  },
);

test.each([
  ['a removed field', { notes: undefined }, 'workspace.notes'],
  ['a new required field', { theme: z.string() }, 'workspace'],
  ['a removed enum value', { view: z.enum(['overview']) }, 'workspace.view'],
  ['a tighter limit', { notes: z.string().max(10) }, 'workspace.notes'],
])('%s is detected as a narrowing', (_, change, expectedPath) => {
  const fields = Object.entries({ ...storedWorkspaceSchema.shape, ...change }).filter(([, field]) => field);
  const changed = z.toJSONSchema(z.object(Object.fromEntries(fields)));
  expect(findNarrowings(migrateSchema(readFrozenSchema('version-1.schema.json')), changed)).toContain(
    expectedPath,
  );
});

test('a version 1 workbook opens without loss, and gives the fit that R gives', async () => {
  const path = `${directory}version-1.slopewise`;
  const { session, data } = openPaths([path]);
  const workspace = await loadWorkbook(session, { file: data.sources[0].file }, noopContext);
  // The header of dosex.csv is line 1, and no row was deleted before another edit.
  const stored = JSON.stringify(splitWorkbook(readFileSync(path)).workspace);
  expect(workspace).toMatchObject(
    JSON.parse(stored.replace(/"row":(\d+)/g, (_, row) => `"record":${Number(row) + 2}`)),
  );

  // lm(crop ~ log(dose) + batch) on the five rows that the edits and the missing code leave.
  const expected = [2.2992631263, 2.5344250127, -1.31980313408];
  const { theta } = await getFitSummary(session, workspace, noopContext);
  expect(theta).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

/** The fixture is the end of the page, from its slot on. The rest is the release's own code. */
function extractPageWorkbook() {
  const [, slotText] = /^<script [^>]*>([^<]*)/.exec(
    readFileSync(`${directory}version-1-page-slot.html`, 'utf8'),
  );
  return Buffer.concat(decodeEmbeddedWorkbook(slotText));
}

test.each([
  ['a recovery file', () => readFileSync(`${directory}version-1-recovery.slopewise`)],
  ['the workbook in a page for students', extractPageWorkbook],
])('%s written by release 8e2fc22 opens with its notes, edit and fit', async (_, readBytes) => {
  const { session, data } = openContents({ workbook: readBytes() });
  const workspace = await loadWorkbook(session, { file: data.sources[0].file }, noopContext);
  expect(workspace).toMatchObject({
    notes: 'Unsaved notes',
    data: { edits: [{ kind: 'exclude', record: 3 }] },
  });

  // R's lm(Sales ~ Region + Ads + I(Ads^2)) on subtotals.csv without line 3 and the grand total, as that release read it.
  const expected = [
    107.980809651, 602.513106722, -2.016318086, 595.179458326, -5.507986009, 614.075414875, 2.933181939,
    -0.003760317,
  ];
  const { theta } = await getFitSummary(session, workspace, noopContext);
  expect(theta).toEqual(expected.map((value) => expect.closeTo(value, 8)));
});
