/** Turns a model's term list into the columns of its design matrix, learning any state from the training rows. */
import { formatCount, formatQuantity, formatSubscript } from '../base/format';
import { limits } from '../base/limits';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { readCount } from '../formula/bases/basis-kind';
import { MAX_DEGREE } from '../formula/bases/orthogonal-polynomial';
import { readBasisCall } from '../formula/bases/read-arguments';
import { basisKinds } from '../formula/bases/registry';
import { createNoTermsError, listPolynomialTerms } from '../formula/polynomial';
import { createPredictorExpression, formatComponent, splitPower } from '../formula/term-list';
import type { DerivedVariable, ModelVariable, Term } from '../formula/term-spec';
import {
  type Component,
  createComponent,
  createTermKey,
  expandComponents,
  expandTerms,
  selectParts,
} from '../formula/terms';
import { freezeAggregates } from '../table/expressions/aggregates';
import { type Call, type Expression, isCall, listNames } from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { parseExpression } from '../table/expressions/parse-expression';
import type { Table } from '../table/table';
import { formatColumnValue, listDistinctValues } from './columns';
import { getVariableColumn } from './derived-columns';
import { type DesignInfo, listAllVariables } from './design-info';
import type { DesignSpec } from './design-spec';
import { fitBasis, runForComponent } from './fit-basis';

type ResolvedTerms = Pick<DesignInfo, 'terms' | 'derivedVariables' | 'offset'>;

export interface TrainingRows {
  /** Those in the fit. Null for every row, here and below. */
  rows: Int32Array | null;
  /** Those and the rows that are dropped as incomplete. As in R, knots and means are learnt from all of them. */
  stateRows: Int32Array | null;
}

class TermResolver {
  readonly derivedVariables: DerivedVariable[] = [];

  /** @param sharesPowers whether `I(x^2)` is a power of the variable x, which lets the basis centre it. */
  constructor(
    private readonly table: Table,
    readonly variables: ModelVariable[],
    private readonly training: TrainingRows,
    private readonly sharesPowers = true,
  ) {}

  /** Adds a variable, checks it in every training row, and returns its index. */
  derive(
    name: string,
    root: Expression,
    { basis, isCategory }: { basis?: DerivedVariable['basis']; isCategory?: boolean } = {},
  ): number {
    const { table, variables } = this;
    const { rows, stateRows } = this.training;
    const inputs = listNames(root).flatMap((input) => {
      const index = variables.findIndex(({ column }) => column === input);
      return index < 0 ? [] : index;
    });
    const coded = inputs.find(
      (index) => variables[index].levels && !getVariableColumn(this, table, index).levels,
    );
    if (coded !== undefined)
      throw new InputError(
        'transformed-category',
        `${variables[coded].column} is taken as a category, so ${name} cannot use its numbers.`,
      );
    const expression = formatExpression(freezeAggregates(root, table, stateRows));
    const variable: DerivedVariable = {
      column: name,
      kind: 'number',
      expression,
      inputs,
      ...(basis && { basis }),
    };
    const index = variables.length + this.derivedVariables.push(variable) - 1;
    const column = getVariableColumn(this, table, index);
    this.checkDefined(name, column.values, inputs);
    if (!column.levels && !isCategory) return index;
    const values = listDistinctValues(column, rows, limits.levels + 1);
    if (values.length > limits.levels)
      throw new InputError(
        'too-many-levels',
        `${name} has more than ${limits.levels} different values, the limit for a category.`,
      );
    Object.assign(variable, {
      kind: 'category',
      levels: values.map((value) => formatColumnValue(column, value)),
    });
    return index;
  }

  private checkDefined(name: string, values: Float64Array, inputs: number[]): void {
    const { table } = this;
    const { rows } = this.training;
    const undefinedRows = [];
    for (let index = 0, end = (rows ?? values).length; index < end; index++)
      if (Number.isNaN(values[rows ? rows[index] : index])) undefinedRows.push(rows ? rows[index] : index);
    if (undefinedRows.length === 0) return;
    const [row] = undefinedRows;
    const cells = inputs.map((index) => {
      const column = getVariableColumn(this, table, index);
      return `${column.name} is ${formatColumnValue(column, column.values[row])}`;
    });
    const others =
      undefinedRows.length > 1 ? ` (the first of ${formatQuantity(undefinedRows.length, 'such row')})` : '';
    throw new InputError(
      'outside-domain',
      `${name} has no value in row ${formatCount(row + 1)}${others}${cells.length > 0 ? `, where ${cells.join(' and ')}` : ''}. Change the term, or filter such rows out.`,
    );
  }

  private createPower(index: number, power: number, name: string): Component {
    const variable = listAllVariables(this)[index];
    const component = createComponent({ variable: index, power }, variable);
    if (variable.levels) return component;
    const label = component.parts[0].label.replace(/^I(\(.*\))$/, '$1');
    return { ...component, parts: [{ ...component.parts[0], name, label }] };
  }

  /** The index of the predictor that a formula writes in this way, or −1. */
  private findPredictor(node: Expression): number {
    const text = formatExpression(node);
    return this.variables.findIndex(
      (variable) => !variable.levels && formatExpression(createPredictorExpression(variable)) === text,
    );
  }

  private resolveBasis(call: Call, name: string): Component {
    const kind = basisKinds.get(call.name)!;
    const { argument, args } = readBasisCall(call, kind, this.table, this.training.stateRows);
    const key = name;
    if (args.raw?.[0]) {
      const predictor = this.sharesPowers ? this.findPredictor(argument) : -1;
      const index = predictor >= 0 ? predictor : this.derive(formatExpression(argument), argument);
      const parts = Array.from(
        { length: readCount(args, 'degree', 1, MAX_DEGREE) ?? 1 },
        (_, k) => this.createPower(index, k + 1, name + (k + 1)).parts[0],
      );
      return { key, parts: parts.length > 1 ? parts : [{ ...parts[0], name }] };
    }
    const { argument: frozen, basis } = fitBasis(call, this.table, this.training.stateRows);
    const count = kind.countColumns(basis.state);
    const parts = Array.from({ length: count }, (_, index) => {
      const partName = count > 1 ? name + (index + 1) : name;
      const variable = this.derive(partName, frozen, { basis: { ...basis, index } });
      const { parts } = this.createPower(variable, 1, partName);
      const label = `${call.name}(${formatExpression(argument)})${count > 1 ? formatSubscript(index + 1) : ''}`;
      return parts.map((part) => ({ ...part, label: label + part.name.slice(partName.length) }));
    });
    return { key, parts: parts.flat() };
  }

  /** @param name the component as a formula writes it. */
  resolveComponent(node: Expression, name: string): Component {
    const index = node.kind === 'name' ? this.variables.findIndex(({ column }) => column === node.name) : -1;
    if (index >= 0) return createComponent({ variable: index, power: 1 }, this.variables[index]);
    const [base, power] = splitPower(node);
    if (power > 1 && this.sharesPowers && this.findPredictor(base) >= 0)
      return this.createPower(this.findPredictor(base), power, name);
    if (isCall(node, 'factor') && node.args.length === 1)
      return this.createPower(this.derive(name, node.args[0], { isCategory: true }), 1, name);
    if (!isCall(node, ...basisKinds.keys()) || node.args.length === 0)
      return this.createPower(this.derive(name, node), 1, name);
    return runForComponent(node, () => this.resolveBasis(node, name));
  }
}

async function expandTermList(
  resolver: TermResolver,
  spec: DesignSpec,
  context: TaskContext,
): Promise<Term[]> {
  const components = new Map<string, Component>();
  for (const text of new Set(spec.terms!.flat())) {
    components.set(
      text,
      resolver.resolveComponent(parseExpression(text), formatComponent(text, spec.predictors)),
    );
    await context.checkpoint('Making the terms', null);
  }
  const terms = [
    ...(spec.intercept ? [[]] : []),
    ...spec.terms!.map((term) => term.map((text) => components.get(text)!)),
  ];
  const count = selectParts(terms).reduce(
    (sum, term) => sum + term.reduce((product, { length }) => product * length, 1),
    0,
  );
  if (count === 0) throw createNoTermsError();
  if (count <= limits.terms) return expandComponents(terms, ':');
  throw new InputError(
    'too-many-terms',
    `This model would have ${count < 1e15 ? formatCount(count) : 'far too many'} terms, and the limit is ${limits.terms}. Use fewer interactions or fewer levels.`,
  );
}

export async function resolveTerms(
  table: Table,
  spec: DesignSpec,
  variables: ModelVariable[],
  training: TrainingRows,
  context: TaskContext,
  sharesPowers = true,
): Promise<ResolvedTerms> {
  const resolver = new TermResolver(table, variables, training, sharesPowers);
  const terms = spec.terms
    ? await expandTermList(resolver, spec, context)
    : expandTerms(listPolynomialTerms(variables, spec), variables);
  // Terms such as x and poly(x, 2, raw = TRUE) repeat a product, which only the rank test may find redundant.
  if (sharesPowers && new Set(terms.map(({ factors }) => createTermKey(factors))).size < terms.length)
    return resolveTerms(table, spec, variables, training, context, false);
  const offset =
    spec.offset === undefined
      ? undefined
      : resolver.derive(`offset(${spec.offset})`, parseExpression(spec.offset));
  const { derivedVariables } = resolver;
  if (offset !== undefined && derivedVariables.at(-1)!.levels)
    throw new InputError('bad-term', `The offset ${spec.offset} must be a number.`);
  return {
    terms,
    ...(derivedVariables.length > 0 && { derivedVariables }),
    ...(offset !== undefined && { offset }),
  };
}
