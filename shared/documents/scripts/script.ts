import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { getModelTitle } from '../../families/registry';
import type { Design } from '../../model/design';
import type { Run } from '../../solvers/run';
import { writeDataSection } from './sections/data';
import { type DataContext, type DataPlan, planData } from './data/plan-data';
import { writeDesignSection } from './sections/design';
import { writeFitSection, createBestFitSettings } from './sections/fit';
import type { ScriptLanguage } from './languages/language';
import { octave } from './languages/octave';
import { python } from './languages/python';
import { r } from './languages/r';
import { writeLibraryCall } from './library/write-library-call';
import { type ScriptLines, translateLines } from './notation';
import type { LanguageName } from './languages/names';
import { writeEquationSection } from './sections/equation';

const languages: Record<LanguageName, ScriptLanguage> = { octave, python, r };

const statusWarnings = {
  converged: false,
  'iteration-limit': 'This run stops before it has converged, so theta is not yet the best fit.',
  diverged: 'This run diverges, so theta is nowhere near the best fit.',
  separated: 'The classes are separated: the cost has no minimum, and theta grows with every step.',
} as const;

export interface Script {
  code: string;
  /** The source of the script's data. */
  dataFrom: DataPlan['from'];
  /** For a `copy`: a hash of the data, used in the file name. */
  fingerprint?: string;
}

/** User text appears only in string literals, never in a comment, which a line break could terminate. */
export async function writeScript(
  name: LanguageName,
  design: Design,
  outcome: Run | BestFit,
  dataContext: DataContext,
  context: TaskContext,
  callsLibrary = false,
): Promise<Script> {
  const language = languages[name];
  const data = await planData(design, dataContext, language.readMatrices !== undefined, context);
  const settings =
    'settings' in outcome
      ? { ...outcome.settings, iterations: outcome.iterations }
      : createBestFitSettings(design, outcome.status === 'separated');
  const warning = statusWarnings[outcome.status];
  const title = `# ${design.equation ? 'Nonlinear' : getModelTitle(design.recipe.spec)} regression, as set up in Slopewise.`;
  const joinLines = (lines: ScriptLines): string =>
    lines.map((line) => (line === false ? '' : `${line}\n`)).join('');
  const libraryCall = callsLibrary ? writeLibraryCall(design, data.columns, name, language) : undefined;
  const writeSteps = async (): Promise<ScriptLines> =>
    design.equation
      ? writeEquationSection(
          design,
          'settings' in outcome ? settings : undefined,
          data.columns,
          language,
          context,
        )
      : [
          ...writeDesignSection(design, data.columns, language),
          ...(await writeFitSection(design, settings, !('settings' in outcome), language, context)),
        ];
  const body = joinLines([
    ...writeDataSection(design, data, language),
    ...(libraryCall?.lines ?? (await writeSteps())),
  ]);
  const headerLines = [
    ...translateLines([title, warning && `# ${warning}`], language.notation),
    ...language.formatImports(body),
    ...(libraryCall?.imports ?? []),
  ];
  return {
    code: joinLines(headerLines) + body,
    dataFrom: data.from,
    fingerprint: data.from === 'copy' ? data.fingerprint : undefined,
  };
}
