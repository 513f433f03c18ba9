/** The browser's file dialogs: those of the File System Access API where it allows them, which give handles. */
import { WORKBOOK_EXTENSION } from '#shared/base/files';
import type { FileFilter } from '#shared/platform/platform';

const pickers = window as {
  showOpenFilePicker?(options: object): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
};

/** Null if the user cancels. Undefined if the API is denied, as in a cross-origin frame or by a school's policy. */
const interpretFailure = ({ name }: Error): null | undefined => (name === 'AbortError' ? null : undefined);

function pickWithInput(accepted: string[]): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    hidden: true,
    accept: accepted.join(),
  });
  // Outside the document, the input could be collected as garbage while its dialog is open.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove();
      resolve([...input.files!]);
    };
    input.click();
  });
}

export async function pickFiles(filters: FileFilter[]): Promise<(File | FileSystemFileHandle)[]> {
  const extensions = filters.flatMap((filter) => filter.extensions);
  const accepted = extensions.includes('*') ? [] : extensions.map((extension) => `.${extension}`);
  const types = accepted.length > 0 ? [{ accept: { 'application/octet-stream': accepted } }] : [];
  const handles = await pickers.showOpenFilePicker?.({ multiple: true, types }).catch(interpretFailure);
  return handles === undefined ? pickWithInput(accepted) : (handles ?? []);
}

/** Null if the user cancels, and undefined where the workbook can only be downloaded. */
export async function pickWorkbookTarget(
  suggestedName: string,
): Promise<FileSystemFileHandle | null | undefined> {
  const types = [
    { description: 'Slopewise workbook', accept: { 'application/x-slopewise': [WORKBOOK_EXTENSION] } },
  ];
  return pickers.showSaveFilePicker?.({ suggestedName, types }).catch(interpretFailure);
}
