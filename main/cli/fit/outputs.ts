/** The files that `fit` writes. */
import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { InputError } from '#shared/base/notice';
import { type LanguageName, scriptLanguages } from '#shared/documents/scripts/languages/names';
import type { OptionalRunRequest } from '#shared/engine/queries/export/script';
import { disk, session, context } from '../engine';
import type { FitFlags } from '../options/fit';
import { createStatisticsSettings } from '../options/statistics';
import type { AnalysisRequest } from '#shared/engine/queries/export/report-analyses';

const DATA_FILE_PATTERN = /\.(dat|csv|tsv|txt|mat|xlsx|ods|z?sav|dta|slopewise)$/i;

/** The device and inode, which all links to a file share. Null if `path` is not a regular file. */
function getFileIdentity(path: string): string | null {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : null;
  } catch {
    return null;
  }
}

function getScriptLanguage(path: string): LanguageName {
  const extension = extname(path).slice(1).toLowerCase();
  const found = Object.entries(scriptLanguages).find(
    ([, language]) => language.extension.toLowerCase() === extension,
  );
  if (found) return found[0] as LanguageName;
  throw new InputError(
    'unknown-language',
    `Cannot tell the language of ${path}: its name must end in .m, .py or .R.`,
  );
}

function checkNotInput(output: string, inputPaths: string[]): void {
  const identity = getFileIdentity(output);
  if (identity === null || !inputPaths.some((input) => getFileIdentity(input) === identity)) return;
  throw new InputError(
    'output-is-input',
    `Cannot write ${output}: it is the data being read. Choose another name.`,
  );
}

/** Throws, before any computation, for an output that would overwrite data or has an unsupported extension. */
export function checkOutputs(
  { save, report, script, exportTable, libraryCall }: FitFlags,
  inputPaths: string[],
): void {
  const outputs = [save, report, script, exportTable].filter((path) => path !== undefined);
  for (const [index, output] of outputs.entries()) {
    checkNotInput(output, inputPaths);
    // As in `fit --save ax.dat ay.dat`, where the model's name was forgotten.
    if (DATA_FILE_PATTERN.test(output) && getFileIdentity(output) !== null) {
      throw new InputError(
        'output-is-data',
        `Cannot write ${output}: it exists, and is named like data. Choose another name, or delete it first.`,
      );
    }
    if (outputs.findIndex((other) => resolve(other) === resolve(output)) < index) {
      throw new InputError(
        'same-output',
        `${output} is named for two outputs, and the second would replace the first.`,
      );
    }
  }
  const language = script === undefined ? undefined : getScriptLanguage(script);
  if (libraryCall && !(language && scriptLanguages[language].library))
    throw new InputError(
      'no-library-call',
      '--library-call needs --script, with a name that ends in .R or .py.',
    );
  if (report !== undefined && /\.pdf$/i.test(report)) {
    throw new InputError(
      'report-is-html',
      `Cannot write ${report}: --report writes HTML. For a PDF, print that from a browser, or use the app.`,
    );
  }
}

const writeText = (path: string, text: string): Promise<void> =>
  disk.write(disk.createTarget(path), [new TextEncoder().encode(text)]);

/** Returns a sentence for each file written. */
export async function writeOutputs(
  request: OptionalRunRequest & AnalysisRequest,
  flags: FitFlags,
  inputPaths: string[],
): Promise<string[]> {
  const messages: string[] = [];
  if (flags.save !== undefined) {
    const { saveModel } = await import('#shared/engine/queries/prediction');
    await saveModel(
      session,
      { ...request, threshold: flags.threshold, target: disk.createTarget(flags.save) },
      context,
    );
    messages.push(`Saved the model to ${flags.save}.`);
  }
  if (flags.report !== undefined) {
    const { generateReport } = await import('#shared/engine/queries/export/report');
    await writeText(
      flags.report,
      await generateReport(
        session,
        {
          ...request,
          statistics: { ...createStatisticsSettings(flags), quantities: flags.derive },
          termTests: flags.anova,
          marginalEffects: flags.effects,
        },
        context,
      ),
    );
    messages.push(`Wrote the report to ${flags.report}.`);
  }
  if (flags.exportTable !== undefined) {
    const { saveDataTable } = await import('#shared/engine/queries/export/data-table');
    await saveDataTable(session, { ...request, target: disk.createTarget(flags.exportTable) }, context);
    messages.push(`Wrote the table to ${flags.exportTable}.`);
  }
  if (flags.script !== undefined) {
    const { generateAnalysisScript } = await import('#shared/engine/queries/export/analysis-script');
    const { saveScriptData } = await import('#shared/engine/queries/export/script');
    const scriptPath = resolve(flags.script);
    const copyPath = `${scriptPath}.csv`;
    const language = getScriptLanguage(flags.script);
    const hasAnalyses = [flags.anova, flags.contrast, flags.select, flags.level, flags.intervals].some(
      Boolean,
    );
    const { code, dataFrom } = await generateAnalysisScript(
      session,
      {
        ...request,
        language,
        includesAnalyses: flags.libraryCall && language === 'r' && hasAnalyses,
        statistics: createStatisticsSettings(flags),
        callsLibrary: flags.libraryCall,
        scriptPath,
        copyPath,
      },
      context,
    );
    const needsCopy = dataFrom === 'copy';
    if (needsCopy) {
      checkNotInput(copyPath, inputPaths);
      await saveScriptData(session, { ...request, target: disk.createTarget(copyPath) }, context);
    }
    await writeText(flags.script, code);
    messages.push(
      `Wrote the script to ${flags.script}${needsCopy ? `, and its data to ${flags.script}.csv` : ''}.`,
    );
  }
  return messages;
}
