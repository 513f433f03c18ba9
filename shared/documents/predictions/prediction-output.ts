/** Streams predictions in batches of rows, so that memory use is independent of the output size. Buffers are reused. */

import { getAvailableIntervals } from '../../analysis/prediction/intervals';
import { listModelWarnings } from '../../analysis/prediction/portable-model';
import type { Predictions } from '../../analysis/prediction/predict-table';
import type { TaskContext } from '../../base/task-context';
import { findUnusedName } from '../../table/names';
import { formatCsvField, formatCsvLine } from '../tables/csv';
import { createCellReaders, type TableOrigin } from './copied-cells';
import { findTextRuns, type OutputField, printRows, type TextRuns } from './row-printer';
import { TextBuffer } from './text-buffer';

const CELLS_PER_BATCH = 1 << 16;
const BYTES_PER_CELL = 24;
const MIN_BATCHES_FOR_THREADS = 60;

const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);

const formatNote = (note: string): string => (note ? `${formatCsvField(note)}\n` : '\n');

/** A batch of consecutive rows, with their predictions by column. NaN is a missing value. */
interface PredictionBatch {
  start: number;
  count: number;
  value: Float64Array;
  /** For a model of several classes, one for each. */
  probabilities: Float64Array[];
  confidence: Float64Array[];
  prediction: Float64Array[];
  texts(formatRow: (row: number) => string): TextRuns;
}

function createBatch(
  { model, getPrediction, classPredictions }: Predictions,
  start: number,
  count: number,
): PredictionBatch {
  const [value, lower, upper, predictionLower, predictionUpper] = Array.from(
    { length: 5 },
    () => new Float64Array(count),
  );
  const probabilities = model.recipe.classLevels?.map(() => new Float64Array(count).fill(NaN)) ?? [];
  for (let i = 0; i < count; i++) {
    const prediction = getPrediction(start + i);
    if (prediction)
      classPredictions
        ?.getProbabilities(start + i)
        .forEach((probability, k) => (probabilities[k][i] = probability));
    value[i] = prediction?.value ?? NaN;
    lower[i] = prediction?.confidenceInterval?.[0] ?? NaN;
    upper[i] = prediction?.confidenceInterval?.[1] ?? NaN;
    predictionLower[i] = prediction?.predictionInterval?.[0] ?? NaN;
    predictionUpper[i] = prediction?.predictionInterval?.[1] ?? NaN;
  }
  return {
    start,
    count,
    value,
    probabilities,
    confidence: [lower, upper],
    prediction: [predictionLower, predictionUpper],
    texts: (formatRow) => findTextRuns(count, (index) => formatRow(start + index)),
  };
}

/**
 * Distributes batches to the workers round-robin. The calling thread creates and yields the batches, and prints them
 * only where it has no workers or too few batches. A chunk is valid until the next is requested.
 */
async function* printBatches(
  predictions: Predictions,
  columnCount: number,
  context: TaskContext,
  createFields: (batch: PredictionBatch, textBuffers: TextBuffer[]) => OutputField[] | Promise<OutputField[]>,
): AsyncGenerator<Uint8Array> {
  const { rowCount } = predictions.table;
  const batchSize = Math.ceil(CELLS_PER_BATCH / columnCount);
  const workerCount = rowCount < MIN_BATCHES_FOR_THREADS * batchSize ? 0 : context.threads.count - 1;
  const slots = Array.from({ length: 4 * workerCount + 1 }, () => ({
    textBuffers: [] as TextBuffer[],
    sharedBuffer: new Uint8Array(
      context.threads.allocate(BYTES_PER_CELL * Math.min(batchSize, rowCount) * columnCount),
    ),
  }));
  const pendingBatches: Promise<Uint8Array>[] = [];
  for (let start = 0, index = 0; start < rowCount; start += batchSize, index++) {
    const batch = createBatch(predictions, start, Math.min(batchSize, rowCount - start));
    const { textBuffers, sharedBuffer } = slots[index % slots.length];
    const input = { fields: await createFields(batch, textBuffers), rowCount: batch.count, sharedBuffer };
    const bytes = context.threads.run(workerCount && 1 + (index % workerCount), printRows, input);
    bytes.catch(() => {});
    if (pendingBatches.push(bytes) === slots.length) yield await pendingBatches.shift()!;
    await context.checkpoint('Writing the predictions', start / rowCount);
  }
  yield* pendingBatches;
}

/** Yields CSV with the table's columns, followed by the prediction columns. */
export async function* writePredictionsCsv(
  predictions: Predictions,
  origin: TableOrigin,
  context: TaskContext,
): AsyncGenerator<Uint8Array> {
  const { model, table, getClass: classAt, getNote: noteOn } = predictions;
  const availableIntervals = getAvailableIntervals(model);
  const { classLevels } = model.recipe;
  const classes = classLevels ?? model.recipe.classes;
  const classFields = new Map(classes?.map((name) => [name, formatCsvField(name)]));
  const addedNames = [
    ...(classLevels?.map((name) => `probability_${name}`) ?? [
      predictions.solvedColumn ?? (classes ? 'probability' : 'prediction'),
    ]),
    ...(availableIntervals.confidence ? ['confidence_lower', 'confidence_upper'] : []),
    ...(availableIntervals.prediction ? ['prediction_lower', 'prediction_upper'] : []),
    ...(classes ? ['class'] : []),
    'note',
  ];
  const header = [
    ...table.columns.map(({ name }) => name),
    ...addedNames.map((name) =>
      findUnusedName(
        name,
        table.columns.map((column) => column.name),
      ),
    ),
  ];
  const readers = await createCellReaders(table, origin, context);
  yield encodeText(formatCsvLine(header));

  yield* printBatches(predictions, header.length, context, async (batch, textBuffers) => {
    const { start, count, value, texts } = batch;
    const formatClass = (row: number): string =>
      Number.isNaN(value[row - start]) ? '' : classFields.get(classAt(row))!;
    const copiedColumns = readers.map((readCells, index) =>
      readCells(start, count, (textBuffers[index] ??= new TextBuffer(context.threads))),
    );
    return [
      ...(await Promise.all(copiedColumns)),
      ...(classLevels ? batch.probabilities : [value]),
      ...(availableIntervals.confidence ? batch.confidence : []),
      ...(availableIntervals.prediction ? batch.prediction : []),
      ...(classes ? [texts(formatClass)] : []),
      texts((row) => formatNote(noteOn(row))),
    ].map((cells, index) => ({ cells, before: index > 0 ? ',' : '' }));
  });
}

const createJsonIntervalFields = (name: string, [lower, upper]: Float64Array[]): OutputField[] => [
  { cells: lower, before: `,"${name}":[`, missingText: `,"${name}":null` },
  { cells: upper, before: ',', after: ']', missingText: '' },
];

/** `{ "predictions": […], "notices": […] }`, with one line a row. A marked row has a `note` too. */
export async function* writePredictionsJson(
  predictions: Predictions,
  context: TaskContext,
): AsyncGenerator<Uint8Array> {
  const { model, table, getNote: noteOn } = predictions;
  function formatRowEnd(row: number): string {
    const end = row < table.rowCount - 1 ? '},\n' : '}\n';
    return noteOn(row) ? `,"note":${JSON.stringify(noteOn(row))}${end}` : end;
  }
  yield encodeText('{ "predictions": [\n');
  const { classLevels = [] } = model.recipe;
  const classFields = new Map(classLevels.map((name) => [name, `,"class":${JSON.stringify(name)}`]));
  const createClassFields = ({ start, value, probabilities, texts }: PredictionBatch): OutputField[] => [
    {
      cells: texts((row) =>
        Number.isNaN(value[row - start]) ? ',"class":null' : classFields.get(predictions.getClass(row))!,
      ),
    },
    ...probabilities.map((cells, k) => ({
      cells,
      before: `${k === 0 ? ',"probabilities":{' : ','}${JSON.stringify(classLevels[k])}:`,
      after: k === classLevels.length - 1 ? '}' : '',
      missingText: k === 0 ? ',"probabilities":null' : '',
    })),
  ];
  yield* printBatches(predictions, 8 + 2 * classLevels.length, context, (batch) => [
    { cells: batch.value, before: '  {"value":', missingText: '  {"value":null' },
    ...(classLevels.length > 0 ? createClassFields(batch) : []),
    ...createJsonIntervalFields('confidenceInterval', batch.confidence),
    ...createJsonIntervalFields('predictionInterval', batch.prediction),
    { cells: batch.texts(formatRowEnd) },
  ]);
  const notices = [...listModelWarnings(model), ...table.notices, ...predictions.notices];
  yield encodeText(
    `], "notices": ${JSON.stringify(notices.map(({ code, message }) => ({ code, message })))} }\n`,
  );
}
