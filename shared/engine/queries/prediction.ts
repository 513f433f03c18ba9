import { listConstraints } from '../../analysis/prediction/estimability';
import { listSiblingTables, type SiblingTable } from '../../analysis/prediction/input/sibling-tables';
import { listModelWarnings, type TrainingMetadata } from '../../analysis/prediction/portable-model';
import { type CasePrediction, predictEnteredCase } from '../../analysis/prediction/predict-case';
import type { TypedCase } from '../../analysis/prediction/typed-case';
import { type PredictionPreview, createPredictionPreview } from '../../analysis/prediction/preview';
import { type FileScore, scorePredictions, selectScoredRows } from '../../analysis/prediction/score';
import type { FileRef } from '../../base/files';
import { ignoreInputError } from '../../base/ignore-input-error';
import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { serialiseModel } from '../../documents/model-file/writer';
import { readCopiedRows } from '../../documents/predictions/copied-cells';
import { writePredictionsCsv } from '../../documents/predictions/prediction-output';
import { formatEquation } from '../../estimators/fitted-model/equation';
import { createCaseFigure } from '../../plots/statistics/case-plot';
import type { Figure } from '../../plots/statistics/figure';
import type { Column } from '../../table/table';
import type { DataRequest } from '../requests';
import {
  type CasesRequest,
  getTableOrigin,
  type ModelSource,
  type OpenModel,
  getPortableModel,
  getPredictions,
  readAsNumbers,
} from '../results/prediction';
import { getReadResult } from '../results/table';
import type { Session } from '../session';
import { listSolvableColumns } from '../../analysis/prediction/solve-table';

export async function saveModel(
  session: Session,
  { data, model, threshold, target }: OpenModel & { target: FileRef },
  context: TaskContext,
): Promise<void> {
  const text = serialiseModel(await getPortableModel(session, { data, model, threshold }, context));
  await session.files.write(target, [new TextEncoder().encode(text)]);
}

export interface ModelOutline {
  equation: string;
  columns: string[];
  /** The predictors that an inverse prediction can find, and what it finds them from. */
  solvableColumns: string[];
  responseLabel: string;
  training: TrainingMetadata;
  notices: Notice[];
}

/** Checks a model file, or fits the open data, and says what the model is. */
export async function inspectModel(
  session: Session,
  source: ModelSource,
  context: TaskContext,
): Promise<ModelOutline> {
  const model = await getPortableModel(session, source, context);
  return {
    equation: formatEquation(model.recipe, model.theta, { maxTermCount: 12 }),
    columns: model.recipe.variables.map(({ column }) => column),
    solvableColumns: listSolvableColumns(model),
    responseLabel: model.recipe.classes ? 'probability' : model.recipe.spec.response,
    training: model.training,
    notices: listModelWarnings(model),
  };
}

/** `along` names the variable to plot the prediction against; by default, the first numeric one that is under no constraint. */
export async function predictCase(
  session: Session,
  request: TypedCase & { source: ModelSource },
  context: TaskContext,
): Promise<CasePrediction & { along?: string; figure: Figure | null }> {
  const model = await getPortableModel(session, request.source, context);
  const result = await predictEnteredCase(model, request.values);
  const { variables } = model.recipe;
  const constrained = listConstraints(model).flatMap((constraint) => constraint.variables);
  const freeVariables = variables.filter((_, index) => !constrained.includes(index));
  const along =
    variables.find(({ column }) => column === request.along) ??
    freeVariables.find(({ range }) => range) ??
    freeVariables.at(0) ??
    variables.at(0);
  const { values, prediction } = result;
  const figure =
    along && prediction ? createCaseFigure(model, values, prediction.value, variables.indexOf(along)) : null;
  return { ...result, along: along?.column, figure };
}

export async function predictFile(
  session: Session,
  request: CasesRequest & { start: number; count: number },
  context: TaskContext,
): Promise<PredictionPreview & { name: string; rowCount: number; notices: Notice[] }> {
  const predictions = await getPredictions(session, request, context);
  const { name, rowCount, notices } = predictions.table;
  const start = request.start < rowCount ? request.start : 0;
  const range = { start, count: Math.min(request.count, rowCount - start) };
  const origin = await getTableOrigin(session, request, predictions, context);
  // A source that has moved or changed is unreadable, but its table is still in memory.
  const copiedRows = await ignoreInputError(readCopiedRows(predictions.table, origin, range, context));
  return {
    ...createPredictionPreview(predictions, range, copiedRows),
    name,
    rowCount,
    notices: [...(request.cases ? notices : []), ...predictions.notices],
  };
}

/** `parts` are the other tables in a file of cases. */
export async function scoreFile(
  session: Session,
  request: CasesRequest,
  context: TaskContext,
): Promise<FileScore & { parts: SiblingTable[] }> {
  const predictions = await getPredictions(session, request, context);
  const metadataList = request.cases?.length === 1 ? (predictions.table.metadataList ?? []) : [];
  const readNumbers = (indices: number[]): Promise<Column[]> =>
    readAsNumbers(session, predictions.model, request.cases!, indices, context);
  return {
    ...(await scorePredictions(
      predictions.model,
      await selectScoredRows(predictions, readNumbers, context),
      context,
    )),
    parts: metadataList.flatMap(listSiblingTables),
  };
}

/** The other tables in the open file, such as its test set. */
export async function listOtherTables(
  session: Session,
  { data }: DataRequest,
  context: TaskContext,
): Promise<SiblingTable[]> {
  const { metadataList } = await getReadResult(session, data.sources, context);
  return metadataList.length === 1 ? listSiblingTables(metadataList[0]) : [];
}

export async function savePredictions(
  session: Session,
  request: CasesRequest & { target: FileRef },
  context: TaskContext,
): Promise<void> {
  const predictions = await getPredictions(session, request, context);
  const origin = await getTableOrigin(session, request, predictions, context);
  // Shared memory cannot be sent to another process or written by a browser.
  async function* copyChunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of writePredictionsCsv(predictions, origin, context)) yield chunk.slice();
  }
  await session.files.write(request.target, copyChunks());
}
