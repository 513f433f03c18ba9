import { type BlockKernel, rowFunctions } from './functions';
import type { Program } from './program';

/** Registers of this length stay in the processor's cache. */
export const BLOCK_ROW_COUNT = 1024;

interface Instruction {
  kernel: BlockKernel;
  target: Float64Array;
  args: Float64Array[];
}

/** Runs a program over a block of rows at a time. Steps that read no column run once for each set of parameters. */
export class BlockEvaluator {
  /** One for each step. They are overwritten by the next block. */
  readonly registers: Float64Array[];
  readonly outputs: Float64Array[];
  private readonly rowInstructions: Instruction[] = [];
  private readonly scalarInstructions: Instruction[] = [];

  /** @param columns the values of each of the program's `columnNames`. */
  constructor(
    private readonly program: Program,
    private readonly columns: Float64Array[],
    readonly capacity = BLOCK_ROW_COUNT,
    functions = rowFunctions,
  ) {
    const registers = (this.registers = program.steps.map((step) =>
      new Float64Array(capacity).fill(step.kind === 'constant' ? step.value : NaN),
    ));
    this.outputs = program.outputs.map(({ register }) => registers[register]);
    const readsColumn: boolean[] = [];
    program.steps.forEach((step, index) => {
      readsColumn[index] =
        step.kind === 'call' ? step.args.some((arg) => readsColumn[arg]) : step.kind === 'input';
      if (step.kind !== 'call') return;
      (readsColumn[index] ? this.rowInstructions : this.scalarInstructions).push({
        kernel: functions.get(step.name)!.evaluateBlock,
        target: registers[index],
        args: [0, 1, 2].map((position) => registers[step.args[position] ?? step.args[0]]),
      });
    });
    this.setParameters([]);
  }

  setParameters(values: ArrayLike<number>): void {
    this.program.steps.forEach((step, index) => {
      if (step.kind === 'parameter') this.registers[index].fill(values[step.index]);
    });
    for (const { kernel, target, args } of this.scalarInstructions) {
      kernel(target, 1, args[0], args[1], args[2]);
      target.fill(target[0]);
    }
  }

  /** Evaluates `count` rows from `start`, which indexes `rows` where that is given. Returns `outputs`. */
  evaluate(start: number, count: number, rows: Int32Array | null = null): Float64Array[] {
    this.program.steps.forEach((step, index) => {
      if (step.kind !== 'input') return;
      const [target, values, codes] = [this.registers[index], this.columns[step.index], step.codes];
      if (rows) for (let i = 0; i < count; i++) target[i] = values[rows[start + i]];
      else target.set(values.subarray(start, start + count));
      if (codes)
        for (let i = 0; i < count; i++) target[i] = target[i] >= 0 ? (codes[target[i] | 0] ?? NaN) : NaN;
    });
    for (const { kernel, target, args } of this.rowInstructions)
      kernel(target, count, args[0], args[1], args[2]);
    return this.outputs;
  }
}
