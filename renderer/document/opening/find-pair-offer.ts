import { shallowRef, watch } from 'vue';
import { getCompanionName } from '#shared/platform/file-rules';
import type { Source } from '#shared/table/data-spec';
import { platform } from '../../platform/platform';
import { runQuery } from '../../state/engine/engine-client';
import { tableSummaryQuery } from '../../state/engine/shared-queries';
import { openWorkspace } from '../../state/workspace/workspace';

interface OpenedFile {
  source: Source;
  /** Excludes label columns. */
  columnCount: number;
}

export interface PairOffer {
  sources: Source[];
  message: string;
}

/** The last two data files that were opened singly and consecutively, newest first. */
const openedFiles = shallowRef<OpenedFile[]>([]);

watch(
  tableSummaryQuery.data,
  (table) => {
    if (!table) return;
    const [source, second] = tableSummaryQuery.dataRequest.value!.data.sources;
    const isSingleSource = source && !second && !source.plans && !openWorkspace.value?.lesson;
    const previousFiles = openedFiles.value
      .filter((opened) => opened.source.file.id !== source?.file.id)
      .slice(0, 1);
    const columnCount = table.columns.filter(({ kind }) => kind !== 'label').length;
    openedFiles.value = isSingleSource ? [{ source, columnCount }, ...previousFiles] : [];
  },
  { immediate: true },
);

/** The file that was open before `source`, if one of the two has a single column and they can be read together. */
async function findPreviousCompanion(source: Source): Promise<PairOffer | null> {
  const { file } = source;
  const previous = openedFiles.value.find((opened) => opened.source.file.id !== file.id)?.source;
  if (!previous || previous.file.name === file.name) return null;
  const hasOneColumn = openedFiles.value.some(({ columnCount }) => columnCount === 1);
  if (!hasOneColumn && getCompanionName(file.name) !== previous.file.name) return null;
  const sources: Source[] = JSON.parse(JSON.stringify([previous, source]));
  if (await runQuery('findReadError', { sources })) return null;
  const message = `${previous.file.name}, which you opened before, has as many rows as ${file.name}. They may be an x file and its y file.`;
  return { sources, message };
}

/** Finds fooy.dat in the directory of foox.dat, or the reverse. */
async function findSiblingCompanion(source: Source): Promise<PairOffer | null> {
  const file = await platform.findCompanion({ ...source.file });
  if (!file) return null;
  const message = `${file.name} is in the same folder, and looks like the other half of ${source.file.name}.`;
  return { sources: [source, { file, options: {} }], message };
}

export const findPairOffer = async (source: Source): Promise<PairOffer | null> =>
  (await findPreviousCompanion(source)) ?? findSiblingCompanion(source);
