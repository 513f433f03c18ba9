/** `npm run bench -- [case…] [--repeat N] [--list]` times Slopewise and its peers in turn. */
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { resolveProjectPath } from '../../tools/project.ts';
import { commandLineCases } from './cases/command-line.ts';
import { cornerCases } from './cases/corners.ts';
import { markingCases } from './cases/marking.ts';
import { warmEngineCases } from './cases/warm-engine.ts';
import { windowCases } from './cases/window.ts';
import { dataDirectory } from './data.ts';
import { printCase } from './print-case.ts';

/**
 * A case is `{ name, title, contenders, targets?, repeat?, tolerance?, builds? }`, or has its own `report()`.
 * The first contender is ours, and the answers of the others must agree with its answer.
 */
const cases = [...commandLineCases, ...cornerCases, ...markingCases, ...warmEngineCases, ...windowCases];

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { repeat: { type: 'string' }, list: { type: 'boolean' }, 'no-build': { type: 'boolean' } },
});

/** "window" selects "window-launch" and "window-open". */
const matchesCase = (name, { name: full }) => full === name || full.startsWith(`${name}-`);

async function measureCase({ contenders, repeat = 3 }) {
  const results = contenders.map((contender) => ({ contender, absent: contender.absent?.(), runs: [] }));
  for (let round = 0; round < Number(options.repeat ?? repeat); round++) {
    for (const result of results) {
      if (results[0].absent || result.absent || result.failure) continue;
      if (round > 0 && result.contender.once) continue;
      try {
        result.runs.push(await result.contender.run());
      } catch (error) {
        result.failure = error.message;
      }
    }
  }
  return results;
}

const unknown = names.filter((name) => !cases.some((benchmark) => matchesCase(name, benchmark)));
if (options.list || unknown.length > 0) {
  if (unknown.length > 0) console.error(`There is no case named ${unknown.join(' or ')}. The cases are:`);
  for (const { name, title } of cases) console.log(`${name.padEnd(28)}${title}`);
  process.exit(unknown.length > 0 ? 1 : 0);
}

const selected = cases.filter(
  (benchmark) => names.length === 0 || names.some((name) => matchesCase(name, benchmark)),
);
const builds = new Set(selected.flatMap((benchmark) => benchmark.builds ?? ['cli']));
if (!options['no-build'] && builds.size > 0) {
  execFileSync(process.execPath, [resolveProjectPath('tools/build.ts'), ...builds], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
mkdirSync(dataDirectory, { recursive: true });

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory} GiB, Node ${process.version}`);
console.log('Times are medians, and the last column is each time divided by ours.');
for (const benchmark of selected) {
  console.log(`\n${benchmark.name}: ${benchmark.title}`);
  const succeeded = benchmark.report
    ? benchmark.report()
    : printCase(benchmark, await measureCase(benchmark));
  if (!succeeded) process.exitCode = 1;
}
