import { statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

/** Runs in the page. Opening goes through a file input, which Playwright can answer. */
function installPickers() {
  const createHandle = (name, file = new File([], name)) => ({
    name,
    getFile: async () =>
      Object.defineProperty(new File([file], name), 'lastModified', {
        value: await window.disk('stat', name),
      }),
    async createWritable() {
      const parts = [];
      return {
        write: async (part) => void parts.push(part.toBase64()),
        abort: async () => {},
        close: () => window.disk('write', name, parts),
      };
    },
  });
  const createAbortError = () => new DOMException('The user aborted a request.', 'AbortError');
  const createInput = () =>
    Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });

  window.showOpenFilePicker = () =>
    new Promise((resolve, reject) => {
      const input = document.body.appendChild(createInput());
      input.onchange = () => resolve([...input.files].map((file) => createHandle(file.name, file)));
      input.oncancel = () => reject(createAbortError());
      input.click();
    });
  window.showSaveFilePicker = async () => {
    const name = await window.disk('pick');
    if (!name) throw createAbortError();
    return createHandle(name);
  };
}

/** A mock of the File System Access API on real files, since its native dialogs are inaccessible to Playwright. */
export class MockPickers {
  /** The path that the next save dialog returns. Without one, it is cancelled. */
  target = undefined;
  pathsByName = new Map();

  async install(page) {
    const calls = {
      pick: () => this.target && this.register(this.target),
      stat: (name) => statSync(this.pathsByName.get(name) ?? name, { throwIfNoEntry: false })?.mtimeMs,
      write: (name, parts) =>
        writeFileSync(
          this.pathsByName.get(name),
          Buffer.concat(parts.map((part) => Buffer.from(part, 'base64'))),
        ),
    };
    await page.exposeFunction('disk', (call, ...args) => calls[call](...args));
    await page.addInitScript(installPickers);
  }

  register(path) {
    this.pathsByName.set(basename(path), path);
    return basename(path);
  }
}
