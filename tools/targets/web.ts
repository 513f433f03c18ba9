/** dist/web/slopewise.html: the whole app in one file. Also dist/licences.txt, since this build sees every library. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { defaultClientConditions, type Plugin, type Rolldown } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { createPageKey, formatSlotStart } from '#shared/documents/hand-out/workbook-slot';
import { formatContentPolicy } from '#shared/platform/content-policy';
import { bundlePage } from '../bundling.ts';
import { resolveProjectPath } from '../project.ts';
import { createHighsPlugin } from '../highs-plugin.ts';
import { createLicenceCollector } from '../licences.ts';

const MAX_BYTES = 8_000_000;

/** HiGHS imports Node's modules only under Node, and the policy that the inliner finds is the report's, in a string. */
const IGNORED_WARNINGS = /externalized.*highs\.mjs|Content-Security-Policy meta tag/;

const rolldownOptions: Rolldown.RolldownOptions = {
  onLog: (level, log, report) => void (IGNORED_WARNINGS.test(log.message) || report(level, log)),
};

/** @stdlib detects generators with `eval`, which the content policy forbids and Firefox logs as an error. */
const generatorSupportPlugin: Plugin = {
  name: 'generator-support',
  load: {
    filter: { id: /@stdlib\/assert-has-generator-support\/lib\/index\.js$/ },
    handler: () => 'module.exports = () => true;',
  },
};

/** Lets the page run its own script, by its hash, and no other. */
function createPolicyTag(html: string): string {
  const [, script] = /<script type="module"[^>]*>([^]*?)<\/script>/.exec(html)!;
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = formatContentPolicy({ scripts: `'sha256-${hash}' 'wasm-unsafe-eval'`, workers: 'blob:' });
  return `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
}

function completePage(html: string, licences: string): string {
  const icon = encodeURIComponent(readFileSync(resolveProjectPath('build/icon.svg'), 'utf8'));
  const [headEnd, bodyEnd] = [html.indexOf('<title>'), html.lastIndexOf('</body>')];
  return [
    html.slice(0, headEnd),
    createPolicyTag(html),
    `<link rel="icon" href="data:image/svg+xml,${icon}" />`,
    html.slice(headEnd, bodyEnd),
    `<script id="licences" type="application/json">${JSON.stringify(licences).replaceAll('<', '\\u003c')}</script>`,
    `${formatSlotStart(createPageKey())}></script>`,
    html.slice(bodyEnd),
  ].join('\n');
}

export default async function buildWebEdition(): Promise<void> {
  const licences = createLicenceCollector();
  const { output } = (await bundlePage({
    plugins: [viteSingleFile(), generatorSupportPlugin, licences.createPlugin()],
    resolve: { conditions: ['web-edition', ...defaultClientConditions] },
    worker: {
      plugins: () => [createHighsPlugin(), generatorSupportPlugin, licences.createPlugin()],
      rolldownOptions,
    },
    build: { write: false, rolldownOptions },
  })) as Rolldown.RolldownOutput;
  const [page, ...others] = output;
  if (others.length > 0)
    throw new Error(`The web edition is not one file: ${output.map((file) => file.fileName)}`);

  const html = Buffer.from(
    completePage(String((page as unknown as Rolldown.OutputAsset).source), licences.formatText()),
  );
  if (html.length >= MAX_BYTES) throw new Error(`The web edition has grown to ${html.length} bytes.`);
  mkdirSync(resolveProjectPath('dist/web'), { recursive: true });
  writeFileSync(resolveProjectPath('dist/web/slopewise.html'), html);
  writeFileSync(resolveProjectPath('dist/licences.txt'), licences.formatText());
}
