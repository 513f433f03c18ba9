import { type FileRef, type Files, readBytes } from '../../base/files';
import { formatCount } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { embedWorkbook } from './workbook-slot';
import { getSourceSizes } from '../workbook/format';
import { writeWorkbook } from '../workbook/writer';
import type { Workspace } from '../workspace/workspace';
import { sumValues } from '../../numeric/vectors';

/** A browser keeps the page's text, the decoded bytes and the table in memory simultaneously. */
const MAX_MEGABYTES = 100;

/** Yields the chunks of a copy of the web edition with `workspace` embedded. */
export async function* writeStudentPage(
  files: Files,
  edition: FileRef,
  workspace: Workspace,
  name: string,
  context: TaskContext,
): AsyncGenerator<Uint8Array> {
  const megabytes = Math.ceil(sumValues(getSourceSizes(workspace)) / 1e6);
  if (megabytes > MAX_MEGABYTES) {
    const message = `The data takes ${formatCount(megabytes)} MB, and the limit in a page for students is ${MAX_MEGABYTES} MB. Choose Workbook only instead.`;
    throw new InputError('page-too-large', message);
  }
  const workbook = writeWorkbook(files, workspace, name, context);
  yield* embedWorkbook(await readBytes(files, edition), name.replace(/(\.html?)?$/i, '.slopewise'), workbook);
}
