/** The licences of the libraries that end up in a build. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { resolveProjectPath } from './project.ts';

/** The page's modules do not show these: the typefaces, the Node.js side's libraries and the desktop's runtime. */
const ALSO_SHIPPED = [
  '@fontsource-variable/inter',
  '@fontsource/stix-two-math',
  'commander',
  'stubborn-fs',
  'stubborn-utils',
  'electron',
];

function readLicence(directory: string): { title: string; text: string } {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
  const files = readdirSync(directory).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(directory, file), 'utf8').trim());
  return { title: `${name} ${version} (${license})`, text: texts.join('\n\n') };
}

export function createLicenceCollector(): { createPlugin(): Plugin; formatText(): string } {
  const directories = new Set(ALSO_SHIPPED.map((name) => resolveProjectPath(`node_modules/${name}`)));
  return {
    createPlugin: () => ({
      name: 'collect-licences',
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds) {
          const directory = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id);
          if (directory) directories.add(directory[0]);
        }
      },
    }),
    /** Libraries with the same text are listed together. */
    formatText() {
      const licencesByText = Map.groupBy([...directories].sort().map(readLicence), ({ text }) => text);
      const sections = [...licencesByText].map(
        ([text, licences]) => `${licences.map(({ title }) => title).join('\n')}\n\n${text}`,
      );
      const runtime =
        'The licences of Chromium and its parts are in LICENSES.chromium.html, beside the desktop program.';
      return [...sections, runtime].join(`\n\n${'─'.repeat(60)}\n\n`);
    },
  };
}
