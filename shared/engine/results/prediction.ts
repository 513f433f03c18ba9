import { applyRenames } from '../../analysis/prediction/input/renames';
import { findColumns } from '../../analysis/prediction/input/match-columns';
import { recodeCases } from '../../analysis/prediction/input/recode-cases';
import { findKnownColumnOptions } from '../../analysis/prediction/input/known-columns';
import {
  listPredictorAndResponseColumns,
  type PortableModel,
  toPortableModel,
} from '../../analysis/prediction/portable-model';
import { type Predictions, predictTable } from '../../analysis/prediction/predict-table';
import { preserveUnusedColumns } from '../../analysis/prediction/input/unused-columns';
import type { FileRef } from '../../base/files';
import type { TaskContext } from '../../base/task-context';
import type { TableOrigin } from '../../documents/predictions/copied-cells';
import type { ImportOptions, Source } from '../../table/data-spec';
import type { Column, Table } from '../../table/table';
import type { ModelRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getBestFit, getDesign } from './fit';
import { getSecondaryTable, getTable } from './table';
import { solveTable } from '../../analysis/prediction/solve-table';

/** The best fit of open data, with the threshold and the confidence level that the user selected. */
export type OpenModel = ModelRequest & { threshold?: number; confidenceLevel?: number };

/** A saved model, or the best fit of open data. */
export type ModelSource = { file: FileRef; confidenceLevel?: number } | OpenModel;

/** Without `cases`, the rows are those that the model was fitted to. */
export type CasesRequest =
  { source: ModelSource; cases: Source[] } | { source: OpenModel; cases?: undefined };

export async function getPortableModel(
  session: Session,
  source: ModelSource,
  context: TaskContext,
): Promise<PortableModel> {
  const { confidenceLevel } = source;
  if ('file' in source) {
    // The schema library is slow to load, and a command-line fit needs none of it.
    const { readModelFile } = await import('../../documents/model-file/reader');
    return { ...(await readModelFile(session.files, source.file)), confidenceLevel };
  }
  const request = { data: source.data, model: source.model };
  const model = toPortableModel(
    await getBestFit(session, request, context),
    await getDesign(session, request, context),
    source.data.edits,
    source.threshold,
  );
  return { ...model, confidenceLevel };
}

/** The options that the user gave take precedence over `defaults`. */
const addOptions = (sources: Source[], defaults: ImportOptions): Source[] =>
  sources.map(({ file, options }) => ({
    file,
    options: {
      ...defaults,
      ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
      columnTypes: [...(defaults.columnTypes ?? []), ...(options.columnTypes ?? [])],
    },
  }));

async function addModelOptions(
  session: Session,
  model: PortableModel,
  givenSources: Source[],
  context: TaskContext,
): Promise<Source[]> {
  const cases = addOptions(givenSources, {
    missingCodes: model.training.missingCodes,
    keepsAmbiguousRows: true,
  });
  const knownOptions = findKnownColumnOptions(model, await getSecondaryTable(session, cases, context));
  return knownOptions ? addOptions(cases, knownOptions) : cases;
}

/** The columns at `indices` of a file of cases, with any text among their numbers as a missing value. */
export async function readAsNumbers(
  session: Session,
  model: PortableModel,
  givenSources: Source[],
  indices: number[],
  context: TaskContext,
): Promise<Column[]> {
  const cases = await addModelOptions(session, model, givenSources, context);
  const { columns } = await getSecondaryTable(session, cases, context);
  const names = indices.map((index) => columns[index].name);
  const columnTypes = names.map((column) => ({ column, type: 'number' as const }));
  const table = await getSecondaryTable(
    session,
    addOptions(cases, { columnTypes, straysAsMissing: names }),
    context,
  );
  return indices.map((index) => table.columns[index]);
}

async function readCasesTable(
  session: Session,
  model: PortableModel,
  givenSources: Source[],
  context: TaskContext,
): Promise<Table> {
  const cases = await addModelOptions(session, model, givenSources, context);
  const readCases = async (sources: Source[]): Promise<Table> =>
    applyRenames(
      await getSecondaryTable(session, sources, context),
      listPredictorAndResponseColumns(model),
      model.training.renames,
    );
  const table = await readCases(cases);
  const adjustedSources = preserveUnusedColumns(model, table, cases);
  const adjusted = adjustedSources ? await readCases(adjustedSources) : table;
  return recodeCases(model, adjusted, findColumns(model, adjusted));
}

/** What the CSV writer needs to find the source text of each row. */
export async function getTableOrigin(
  session: Session,
  request: CasesRequest,
  { table }: Predictions,
  context: TaskContext,
): Promise<TableOrigin> {
  const { files } = session;
  if (request.cases) return { files, original: table, edits: [] };
  const { sources, edits } = request.source.data;
  return { files, original: await getTable(session, { sources, edits: [] }, context), edits };
}

/** Inverse predictions of `column`, from a file of responses. */
export async function getSolutions(
  session: Session,
  { source, cases, column }: { source: ModelSource; cases: Source[]; column: string },
  context: TaskContext,
): Promise<Predictions> {
  const model = await getPortableModel(session, source, context);
  const table = await getSecondaryTable(
    session,
    addOptions(cases, { missingCodes: model.training.missingCodes, keepsAmbiguousRows: true }),
    context,
  );
  return solveTable(
    model,
    recodeCases(model, applyRenames(table, listPredictorAndResponseColumns(model), model.training.renames)),
    column,
    context,
  );
}

const predictions: CacheKind<Predictions> = { capacity: 1 };

export async function getPredictions(
  session: Session,
  request: CasesRequest,
  context: TaskContext,
): Promise<Predictions> {
  const model = await getPortableModel(session, request.source, context);
  return session
    .getCache(predictions)
    .get([model, request.cases ?? request.source], context, async (sharedContext) => {
      const table = request.cases
        ? readCasesTable(session, model, request.cases, sharedContext)
        : getTable(session, request.source.data, sharedContext);
      return predictTable(model, await table, sharedContext);
    });
}
