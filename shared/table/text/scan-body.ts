import { limits } from '../../base/limits';
import type { Threads } from '../../base/threads';
import type { TaskContext } from '../../base/task-context';
import { formatSourceLocation } from '../notices/message-parts';
import type { ImportMetadata } from '../import-metadata';
import type { RecordMap } from '../record-map';
import { checkSize } from '../notices/size-limits';
import { getChunkBytes, ChunkReader, type TextChunk } from './chunk-reader';
import { ColumnStore, type ScannedColumn } from './column-store';
import type { TextBytes } from './encoding';
import { scanChunkJob, type ChunkInput, type ScannedChunk, type ScanPlan } from './scan-chunk';
import { scanTuning } from './tuning';

export interface TextPosition {
  position: number;
  /** Counting from 1. */
  line: number;
}

export interface ScannedBody {
  rowCount: number;
  columns: ScannedColumn[];
  records: RecordMap;
  /** Where scanning ended, and why. */
  end: TextPosition;
  stop: ScannedChunk['stop'];
}

interface ScanTask {
  chunk: TextChunk;
  /** Set once the chunk is assigned to a thread. */
  result?: Promise<ScannedChunk>;
  isDone?: boolean;
}

/** The caller's thread stores every chunk, and is the bottleneck with more workers than this. */
const MAX_WORKERS = 3;
/** Chunks queued for each worker, because the caller receives no messages while it scans one itself. */
const QUEUE_LENGTH = 4;

/** Makes equal items one object, which a message to a worker then clones once. */
function deduplicate<Item>(items: Item[]): Item[] {
  const distinct = new Map(items.map((item) => [JSON.stringify(item), item]));
  return items.map((item) => distinct.get(JSON.stringify(item))!);
}

const createChunkInput = (chunk: TextChunk, plan: ScanPlan): ChunkInput => ({
  bytes: getChunkBytes(chunk),
  cells: chunk.slot.cells,
  plan,
});

/** Starts worker threads for a file of `size` bytes. Each promise resolves when its worker is ready. */
export function startScanWorkers(size: number, threads: Threads, warmUpRowCount = 0): Promise<unknown>[] {
  const plan: ScanPlan = {
    separator: 'comma',
    comments: false,
    required: 1,
    conventions: [{ type: 'number', decimal: 'point', affix: '', grouped: false }],
    missingCodes: [],
  };
  const length = size < scanTuning.threadedBytes ? 0 : Math.min(threads.count - 1, MAX_WORKERS);
  if (length === 0) return [];
  const bytes = new TextEncoder().encode('-1.25\n'.repeat(warmUpRowCount));
  const input = { bytes, cells: new Float64Array(0), plan };
  // A worker that fails to start is never assigned a chunk.
  return Array.from({ length }, (_, index) =>
    threads.run(index + 1, scanChunkJob, input).catch(() => new Promise(() => {})),
  );
}

/**
 * Yields each chunk with its scan, in order. Chunks are scanned speculatively, assuming that none begins inside
 * quotes; where one does, it is scanned again together with the unfinished record before it.
 */
async function* scanChunks(
  text: TextBytes,
  from: number,
  plan: ScanPlan,
  threads: Threads,
): AsyncGenerator<[TextChunk, ScannedChunk]> {
  plan = {
    ...plan,
    conventions: deduplicate(plan.conventions),
    missingCodes: deduplicate(plan.missingCodes),
  };
  const workers = startScanWorkers(text.size, threads).map((ready, index) => {
    const worker = { thread: index + 1, freeSlotCount: 0 };
    void ready.then(() => (worker.freeSlotCount = QUEUE_LENGTH));
    return worker;
  });
  // A chunk is scanned without a checkpoint, so chunks of slow cells are smaller.
  const chunkBytes = plan.isSlow ? Math.ceil(scanTuning.chunkBytes / 2) : scanTuning.chunkBytes;
  const reader = new ChunkReader(text, from, chunkBytes, threads, 4 + workers.length * (QUEUE_LENGTH + 1));
  const tasks: ScanTask[] = [];
  let unfinishedBytes = 0;

  async function enqueueTask(): Promise<ScanTask> {
    tasks.push({ chunk: await reader.next() });
    return tasks.at(-1)!;
  }

  while (reader.hasNext || tasks.length > 0) {
    if (workers.length > 0) await threads.receiveResults();
    for (const worker of workers) {
      while (worker.freeSlotCount > 0 && reader.hasNext) {
        const task = await enqueueTask();
        worker.freeSlotCount--;
        task.result = threads.run(worker.thread, scanChunkJob, createChunkInput(task.chunk, plan));
        const onTaskSettled = (): void => void ((task.isDone = true), worker.freeSlotCount++);
        task.result.then(onTaskSettled, onTaskSettled);
      }
    }
    if (reader.hasNext && !tasks[0]?.isDone) {
      const task = await enqueueTask();
      task.result = Promise.resolve(scanChunkJob.run(createChunkInput(task.chunk, plan)));
      task.isDone = true;
      continue;
    }

    const task = tasks.shift()!;
    let [chunk, scanned] = [task.chunk, await task.result!];
    if (unfinishedBytes > 0) {
      chunk = await reader.rereadChunk(chunk, unfinishedBytes);
      scanned = scanChunkJob.run(createChunkInput(chunk, plan));
    }
    unfinishedBytes = chunk.end - chunk.start - scanned.offset;
    const canContinue = scanned.stop === 'open-quote' && !chunk.isLast && unfinishedBytes <= limits.lineBytes;
    yield [chunk, canContinue ? { ...scanned, stop: 'end' } : scanned];
    reader.release(chunk);
  }
}

/** Counts the rows of a file that seems too large, so that it is rejected before its columns are allocated. */
async function checkCellCount(
  text: TextBytes,
  start: TextPosition,
  plan: ScanPlan,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<void> {
  let [rowCount, line] = [0, start.line];
  for await (const [chunk, scanned] of scanChunks(text, start.position, plan, context.threads)) {
    rowCount += scanned.rowCount;
    line += scanned.line;
    checkSize(formatSourceLocation(metadata, line), rowCount, plan.required);
    if (scanned.stop !== 'end') return;
    await context.checkpoint(`Counting the rows of ${metadata.file.name}`, chunk.position / text.size);
  }
}

/** Scans from `start` to the end of the text, or to the first line that is no row. */
export async function scanBody(
  text: TextBytes,
  start: TextPosition,
  plan: ScanPlan,
  metadata: ImportMetadata,
  context: TaskContext,
  selectedFields?: boolean[],
): Promise<ScannedBody> {
  const store = new ColumnStore(plan.conventions.length, context.threads, selectedFields);
  const end = { ...start };
  let stop: ScannedBody['stop'] = 'end';

  for await (const [chunk, scanned] of scanChunks(text, start.position, plan, context.threads)) {
    const rowCount = store.rowCount + scanned.rowCount;
    end.position = chunk.position + scanned.offset;
    const remainingRowCount =
      (rowCount * (text.size - end.position)) / Math.max(1, end.position - start.position);
    if (
      store.rowCount === 0 &&
      (rowCount + remainingRowCount) * plan.required > limits.cells &&
      scanned.stop === 'end'
    ) {
      await checkCellCount(text, start, plan, metadata, context);
    }
    checkSize(formatSourceLocation(metadata, end.line + scanned.line), rowCount, plan.required);

    const expectedRows = Math.min(rowCount + 1.5 * remainingRowCount, limits.cells / plan.required);
    store.append(scanned, scanned.cells ?? chunk.slot.cells, end.line, Math.ceil(expectedRows));
    end.line += scanned.line;
    stop = scanned.stop;
    if (stop !== 'end' || chunk.isLast) break;
    await context.checkpoint(`Reading ${metadata.file.name}`, end.position / text.size);
  }
  return { rowCount: store.rowCount, columns: store.finish(), records: store.records, end, stop };
}
