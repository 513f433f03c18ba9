import type { FeatureScaling } from '#shared/analysis/check-theta/exercise';
import { describeStatusCounts } from '#shared/analysis/check-theta/theta-status';
import { checkThetaSheet } from '#shared/engine/queries/run/check-theta-sheet';
import { getRun } from '#shared/engine/results/run';
import { getTable } from '#shared/engine/results/table';
import { type CommandInput, context, disk, session } from '../engine';
import { addDefinitions } from '../fit/add-definitions';
import { createModelFromFlags } from '../fit/model-from-flags';
import { overrideModel } from '../fit/override-model';
import type { CheckFlags } from '../options/check';
import { formatParagraph, formatTextTable, joinBlocks } from '../terminal/layout';
import { formatNoticeJson, formatNoticesText } from '../terminal/notices';
import { printJson, printText } from '../terminal/output';

function listFeatureScalings(isScaled: boolean, units: CheckFlags['units']): FeatureScaling[] {
  if (!isScaled) return ['raw'];
  if (!units) return ['scaled', 'converted'];
  return [units === 'data' ? 'converted' : 'scaled'];
}

export async function runCheckCommand(input: CommandInput, flags: CheckFlags): Promise<void> {
  const file = await disk.open(flags.answers);
  const data = await addDefinitions(input.data, flags);
  const table = await getTable(session, data, context);
  const model = input.model ? overrideModel(table, input.model, flags) : createModelFromFlags(table, flags);
  const run = {
    solver: 'gradient',
    scale: flags.scale ?? model.ridgeOnScaled,
    learningRate: flags.alpha,
  } as const;
  const iterations =
    flags.iterations ??
    Math.max(1, (await getRun(session, { data, model, run }, context)).trace.iterations.at(-1)!);
  const { rows, notices } = await checkThetaSheet(
    session,
    {
      ...{ data, model, file, iterations },
      encoding: flags.answersEncoding,
      learningRate: flags.alpha,
      start: flags.start?.join(' '),
      featureScalings: listFeatureScalings(run.scale, flags.units),
    },
    context,
  );
  const fixes = [
    { label: 'Read it as Excel saves it', change: null, option: '--answers-encoding windows-1252' },
  ];
  const allNotices = [...table.notices, ...notices.map((notice) => ({ ...notice, fixes }))];
  if (flags.json)
    return printJson({
      results: rows.map(({ student, status, mistakes, message }) => ({
        ...{ student, status },
        mistakes: mistakes.map(({ name }) => name),
        message,
      })),
      iterations,
      notices: allNotices.map(formatNoticeJson),
    });
  return printText(
    joinBlocks(
      formatTextTable(
        (['student', 'status', 'message'] as const).map((heading) => ({
          heading,
          align: 'left',
          cells: rows.map((row) => row[heading]),
        })),
      ),
      formatParagraph(describeStatusCounts(rows)),
      formatNoticesText(allNotices),
    ),
  );
}
