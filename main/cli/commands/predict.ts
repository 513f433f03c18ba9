import { listModelWarnings } from '#shared/analysis/prediction/portable-model';
import { writePredictionsCsv, writePredictionsJson } from '#shared/documents/predictions/prediction-output';
import { getTableOrigin, getPredictions, getSolutions } from '#shared/engine/results/prediction';
import type { DataSpec } from '#shared/table/data-spec';
import { disk, session, context } from '../engine';
import type { ImportFlags } from '../options/import';
import { formatNoticesText } from '../terminal/notices';
import { printError, printChunks } from '../terminal/output';

export async function runPredictCommand(
  modelPath: string,
  { sources: cases }: DataSpec,
  flags: { solveFor?: string } & ImportFlags & { level?: number },
): Promise<void> {
  const source = { file: await disk.open(modelPath), confidenceLevel: flags.level };
  const predictions = await (flags.solveFor === undefined
    ? getPredictions(session, { source, cases }, context)
    : getSolutions(session, { source, cases, column: flags.solveFor }, context));
  if (flags.json) return printChunks(writePredictionsJson(predictions, context));

  const origin = await getTableOrigin(session, { source, cases }, predictions, context);
  await printChunks(writePredictionsCsv(predictions, origin, context));
  const notices = [
    ...listModelWarnings(predictions.model),
    ...predictions.table.notices,
    ...predictions.notices,
  ];
  if (notices.length > 0) await printError(formatNoticesText(notices));
}
