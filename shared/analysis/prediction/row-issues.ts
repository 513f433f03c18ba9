import { findOutOfRange } from '../../base/find-out-of-range';
import { formatQuantity, formatCount } from '../../base/format';
import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { formatShortList, parseColumnValue, formatColumnValue } from '../../design/columns';
import type { ModelVariable } from '../../model/model-info';
import { transformsByName } from '../../formula/transforms';
import { quoteExcerpt } from '../../table/notices/message-parts';
import type { Column, Table } from '../../table/table';
import { type Constraint, isViolated, listConstraints } from './estimability';
import { describeRange } from './variable-text';
import { getVariableColumn } from '../../design/derived-columns';
import { listAllVariables } from '../../design/design-info';

/** The kinds of issue. All but `OUT_OF_RANGE` prevent the row's prediction. */
const [OUT_OF_RANGE, MISSING, UNSEEN_LEVEL, OUT_OF_DOMAIN, INESTIMABLE, UNDEFINED] = [0, 1, 2, 3, 4, 5];
const KIND_COUNT = 6;
const SLICE_LENGTH = 1 << 19;

/** For each row, the first issue that prevents its prediction, or else its first value outside the training range. */
export class RowIssues {
  /** 0 for none; else 1 + index · KIND_COUNT + kind, where the index is of a variable or a constraint. */
  private readonly codes: Uint16Array;
  private readonly outOfRangeNotes: string[];

  private constructor(
    private readonly variables: ModelVariable[],
    private readonly columns: Column[],
    private readonly constraints: Constraint[],
    rowCount: number,
  ) {
    this.codes = new Uint16Array(rowCount);
    this.outOfRangeNotes = variables.map((variable) =>
      variable.range ? `${variable.column} is outside the training range (${describeRange(variable)})` : '',
    );
  }

  /** `cases` has a column for each of the model's variables, in order and under its name. */
  static async create(model: FittedModel, cases: Table, context: TaskContext): Promise<RowIssues> {
    const { variables } = model.recipe;
    const { columns, rowCount } = cases;
    const issues = new RowIssues(listAllVariables(model.recipe), columns, listConstraints(model), rowCount);
    for (let index = 0; index < variables.length; index++) {
      for (let start = 0; start < rowCount; start += SLICE_LENGTH) {
        issues.checkColumn(index, start, Math.min(rowCount, start + SLICE_LENGTH));
        await context.checkpoint('Checking the cases', index / variables.length);
      }
    }
    for (const [position, { levels }] of (model.recipe.derivedVariables ?? []).entries()) {
      const index = variables.length + position;
      const column = getVariableColumn(model.recipe, cases, index);
      const known = levels && new Set(levels.map((level) => parseColumnValue(column, level)));
      column.values.forEach((value, row) => {
        if (Number.isNaN(value) || known?.has(value) === false) issues.flagRow(row, index, UNDEFINED);
      });
      await context.checkpoint('Checking the cases', null);
    }
    for (const [index, constraint] of issues.constraints.entries()) {
      const evaluation = await evaluateModel(constraint.model, cases, context, { variance: true });
      for (let row = 0; row < rowCount; row++)
        if (isViolated(evaluation, row)) issues.flagRow(row, index, INESTIMABLE);
    }
    return issues;
  }

  isUnusable(row: number): boolean {
    return this.codes[row] > 0 && (this.codes[row] - 1) % KIND_COUNT !== OUT_OF_RANGE;
  }

  /** Empty where the row has no issue. */
  getNote(row: number): string {
    if (this.codes[row] === 0) return '';
    const index = Math.floor((this.codes[row] - 1) / KIND_COUNT);
    const kind = (this.codes[row] - 1) % KIND_COUNT;
    if (kind === INESTIMABLE) {
      const names = this.constraints[index].variables.map((variable) => this.variables[variable].column);
      return names.length > 1
        ? `${formatShortList(names)} are tied together in the training data, so this combination cannot be estimated`
        : `${names[0]} takes too few values in the training data, so this one cannot be estimated`;
    }
    const { column: name, transform } = this.variables[index];
    const column = this.columns[index];
    switch (kind) {
      case OUT_OF_RANGE:
        return this.outOfRangeNotes[index];
      case UNDEFINED:
        return `${name} has no value that the model knows`;
      case MISSING:
        return `${name} is missing`;
      case UNSEEN_LEVEL:
        return `${name} is ${quoteExcerpt(formatColumnValue(column, column.values[row]))}, which training never saw`;
      default:
        return `${name} needs a value ${transformsByName[transform!].domain} for its ${transformsByName[transform!].noun}`;
    }
  }

  /** One notice for extrapolated rows and one for unpredicted rows, each with its count and first row. */
  listNotices(): Notice<never>[] {
    const groups = [
      {
        code: 'outside-range',
        count: 0,
        first: -1,
        description: 'beyond what the model was fitted to, where it may not hold',
      },
      { code: 'rows-not-predicted', count: 0, first: -1, description: 'without a prediction' },
    ];
    for (let row = 0; row < this.codes.length; row++) {
      if (this.codes[row] === 0) continue;
      const group = groups[Number(this.isUnusable(row))];
      if (group.count++ === 0) group.first = row;
    }
    return groups
      .filter(({ count }) => count > 0)
      .map(({ code, count, first, description }) => ({
        code,
        severity: 'warning',
        message: `${formatQuantity(count, 'row is', 'rows are')} ${description}. In row ${formatCount(first + 1)}, ${this.getNote(first)}.`,
      }));
  }

  private flagRow(row: number, index: number, kind: number): void {
    if (kind === OUT_OF_RANGE ? this.codes[row] === 0 : !this.isUnusable(row))
      this.codes[row] = 1 + index * KIND_COUNT + kind;
  }

  private checkColumn(index: number, start: number, end: number): void {
    const { levels, range, transform, isUnchecked } = this.variables[index];
    const column = this.columns[index];
    const { values } = column;
    const flagRow = (row: number, kind: number): void => {
      if (!isUnchecked || kind === OUT_OF_RANGE) this.flagRow(row, index, kind);
    };
    if (levels) {
      const knownCodes = new Set(levels.map((level) => parseColumnValue(column, level)));
      for (let row = start; row < end; row++) {
        if (Number.isNaN(values[row])) flagRow(row, MISSING);
        else if (!knownCodes.has(values[row])) flagRow(row, UNSEEN_LEVEL);
      }
      return;
    }
    const { minimum, maximum } = range!;
    for (let row = start; (row = findOutOfRange(values, row, end, minimum, maximum)) < end; row++) {
      const value = values[row];
      if (Number.isNaN(value)) flagRow(row, MISSING);
      else
        flagRow(
          row,
          transform && !transformsByName[transform].isInDomain(value) ? OUT_OF_DOMAIN : OUT_OF_RANGE,
        );
    }
  }
}
