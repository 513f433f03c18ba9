import type { TaskContext } from '../../base/task-context';
import { transformsByName } from '../../formula/transforms';
import { FIRST_ADDRESS, getWasmRuntime, type Address, type Kernels } from '../../numeric/kernels';
import { RowGatherer } from './row-gatherer';
import type { BlockInput, ResponseSource, RowSource } from './row-source';

/** Rows per block: large enough for sequential reads of each column, and small enough to stay in the CPU cache. */
export const getBlockRowCount = ({ termCount }: Pick<RowSource, 'termCount'>): number =>
  termCount <= 32 ? 8192 : termCount <= 80 ? 2048 : termCount <= 200 ? 1024 : 512;

export const padToVectorLength = (count: number): number => Math.ceil(count / 8) * 8;

function mapInPlace(
  values: Float64Array,
  start: number,
  count: number,
  apply: (value: number) => number,
): void {
  for (let index = start; index < start + count; index++) values[index] = apply(values[index]);
}

/** The block that is loaded in this thread's memory, so that a small table is copied once for many passes. */
const resident = { source: null as RowSource | null, start: 0, count: 0 };

/** Consecutive rows of a design in the kernels' memory. Rows that pad its end are 0 in every slot. */
export class Block {
  readonly kernels: Kernels;
  readonly capacity: number;
  /** Bytes from one column to the next. It is no multiple of a page, so that columns do not share cache sets. */
  readonly stride: number;
  /** The byte offset from a slot to its double-double low parts; 0 in double precision. */
  readonly lowOffset: number;
  /** A `CachedBlock` changes it for each visit. */
  terms: Address = FIRST_ADDRESS;
  readonly response: Address;
  readonly ones: Address;
  readonly weights: Address;
  /** The rows now loaded, and their padded length in bytes. */
  count = 0;
  length = 0;
  private readonly gatherer: RowGatherer;
  private end: Address = FIRST_ADDRESS;

  constructor(
    readonly source: RowSource,
    precise = false,
    readonly runtime = getWasmRuntime(),
    maxRowCount = getBlockRowCount(source),
  ) {
    this.kernels = runtime.kernels;
    this.capacity = Math.min(maxRowCount, padToVectorLength(Math.max(1, source.rowCount)));
    this.stride = 8 * this.capacity + 64;
    this.lowOffset = precise ? source.slotCount * this.stride : 0;
    this.response = this.getSlot(source.termCount);
    this.ones = this.getSlot(source.termCount + 1);
    this.weights = this.getSlot(source.termCount + 2);
    this.allocateColumns(source.slotCount * (precise ? 2 : 1));
    this.gatherer = new RowGatherer(
      this.runtime,
      this.allocate(RowGatherer.getScratchLength(this.capacity)),
      this.capacity,
    );
    this.invalidate();
  }

  /** Forces the next visit to reload its rows. A visitor that modifies a slot must call it. */
  invalidate(): void {
    resident.source = null;
  }

  getSlot(index: number): Address {
    return this.terms + index * this.stride;
  }

  /** Allocates `count` doubles of scratch memory, whose contents are valid until the next `await`. */
  allocate(count: number): Address {
    const address = this.end;
    this.end += 8 * padToVectorLength(count);
    this.runtime.reserve(this.end);
    return address;
  }

  allocateColumns(count = 1): Address {
    return this.allocate((count * this.stride) / 8);
  }

  /** The loaded rows of a column. */
  view(column: Address): Float64Array {
    return this.runtime.view(column, this.count);
  }

  /** target ← terms·coefficients, over the first `count` terms. */
  combine(target: Address, coefficients: Address, count = this.source.termCount): void {
    this.kernels.combine(target, this.terms, this.stride, coefficients, count, this.length);
  }

  /** target ← the linear predictor: terms·coefficients, plus any offset. */
  predict(target: Address, coefficients: Address): void {
    this.combine(target, coefficients);
    const { offset } = this.source;
    if (offset) this.kernels.addMultiple(target, this.getSlot(offset.slot), 1, 0, this.length);
  }

  /**
   * Loads each block of the rows from `start` to `end`, and visits it.
   * @param summaries where to update a minimum, maximum and total for each input and then for the response.
   */
  forEach(start: number, end: number, visit: (start: number) => void, summaries: Address = 0): void {
    for (let first = start; first < end; first += this.capacity) {
      this.count = Math.min(this.capacity, end - first);
      this.length = 8 * padToVectorLength(this.count);
      this.loadRows(first, summaries);
      visit(first);
    }
  }

  /** Visits every row of the source on this thread, with a checkpoint after each block. */
  async visitAll(context: TaskContext, label: string, visit: () => void): Promise<void> {
    const { rowCount } = this.source;
    for (let start = 0; start < rowCount; start += this.capacity) {
      this.forEach(start, Math.min(start + this.capacity, rowCount), visit);
      await context.checkpoint(label, start / rowCount);
    }
  }

  /** Loads the block that begins at row `start`, unless it is still in memory. */
  protected loadRows(start: number, summaries: Address): void {
    const isResident =
      resident.source === this.source && resident.start === start && resident.count === this.count;
    if (summaries || !isResident) this.load(start, summaries);
    resident.source = this.source;
    resident.start = start;
    resident.count = this.count;
  }

  protected load(start: number, summaries: Address): void {
    const { source, runtime, kernels, count, length, lowOffset } = this;
    this.gatherer.selectRows(source.rows, start, count);
    if (lowOffset) runtime.fill(this.terms + lowOffset, lowOffset / 8, 0);
    runtime.fill(this.ones, count, 1);
    this.pad(this.ones, 0);
    if (source.intercept) this.copyColumn(this.terms, this.ones);

    source.inputs.forEach((input, index) => this.loadInput(input, summaries && summaries + 32 * index));
    for (const step of source.steps) {
      if ('code' in step) kernels.indicate(this.getSlot(step.slot), this.getSlot(step.of), step.code, length);
      else
        kernels.multiply(
          this.getSlot(step.slot),
          this.getSlot(step.left),
          this.getSlot(step.right),
          lowOffset,
          length,
        );
    }
    if (source.offset) this.read(this.getSlot(source.offset.slot), source.offset.values, 0);
    if (!source.outcome) return;
    this.loadOutcome(source.outcome, start);
    if (summaries) kernels.summarise(summaries + 32 * source.inputs.length, this.response, 8 * count);
  }

  private loadInput({ values, slot, numeric }: BlockInput, summary: Address): void {
    const { kernels, count, lowOffset } = this;
    const column = this.getSlot(slot);
    this.read(column, values, numeric?.origin ?? NaN);
    if (!numeric) return;
    if (summary) kernels.summarise(summary, column, 8 * count);
    if (numeric.transform)
      mapInPlace(this.runtime.doubles, column / 8, count, transformsByName[numeric.transform].apply);
    kernels.standardise(column, lowOffset && column + lowOffset, numeric.origin, numeric.unit, this.length);
  }

  private loadOutcome(
    { values, transform, modelled, classValues, complement, weights, trials }: ResponseSource,
    start: number,
  ): void {
    const { response, count, length } = this;
    const { doubles } = this.runtime;
    if (weights) this.read(this.weights, weights, 0);
    else this.copyColumn(this.weights, this.ones);
    this.read(response, values, 0);
    if (transform) mapInPlace(doubles, response / 8, count, transformsByName[transform].apply);
    if (modelled !== undefined) this.kernels.indicate(response, response, modelled, length);
    if (classValues) this.indexClasses(classValues);
    this.pad(response, 0);
    if (!trials && !complement) return;

    const { rows } = this.source;
    for (let index = 0, y = response / 8, w = this.weights / 8; index < count; index++, y++, w++) {
      const trialCount = trials ? trials[rows ? rows[start + index] : start + index] : 1;
      doubles[y] = (complement ? trialCount - doubles[y] : doubles[y]) / trialCount;
      doubles[w] *= trialCount;
    }
  }

  /** Replaces each response by its index in `classValues`, or by −1. */
  private indexClasses(classValues: number[]): void {
    const responses = this.view(this.response);
    // Codes that are their own indices, as those of a text column usually are, need no search.
    for (let row = 0; row < responses.length; row++)
      if (classValues[responses[row] | 0] !== responses[row] || (responses[row] | 0) !== responses[row])
        responses[row] = classValues.indexOf(responses[row]);
  }

  private read(column: Address, values: Float64Array, padding: number): void {
    this.gatherer.copy(values, column);
    this.pad(column, padding);
  }

  private pad(column: Address, value: number): void {
    const { doubles } = this.runtime;
    for (let index = column / 8 + this.count; index < (column + this.length) / 8; index++)
      doubles[index] = value;
  }

  protected copyColumn(target: Address, column: Address): void {
    this.runtime.doubles.copyWithin(target / 8, column / 8, (column + this.length) / 8);
  }
}
