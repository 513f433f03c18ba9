/** Writes a model's terms as the formula of a library, with the statements that prepare `data` for it. */
import { parseColumnValue } from '../../../design/columns';
import { listAllVariables } from '../../../design/design-info';
import { getVariableColumn } from '../../../design/derived-columns';
import { readBasisCall } from '../../../formula/bases/read-arguments';
import { basisKinds } from '../../../formula/bases/registry';
import {
  createPredictorExpression,
  formatComponent,
  isSameTerm,
  type ListedTerm,
  listTerms,
} from '../../../formula/term-list';
import type { Design } from '../../../model/design';
import { freezeAggregates } from '../../../table/expressions/aggregates';
import { isLogical } from '../../../table/expressions/compute-column';
import {
  type Call,
  createCall,
  createNumber,
  type Expression,
  isCall,
  listNames,
} from '../../../table/expressions/expression';
import { formatExpression } from '../../../table/expressions/format-expression';
import { parseExpression } from '../../../table/expressions/parse-expression';
import { listIncludedRows } from '../../../table/included-rows';
import { createIdentifier } from '../data/identifiers';
import type { ModelColumn } from '../data/plan-data';
import { formatScriptExpression } from '../expressions';
import type { ScriptLanguage } from '../languages/language';
import type { ScriptLines } from '../notation';
import { VariableWriter } from '../sections/variables';
import type { FormulaLibrary } from './library';

export class FormulaWriter extends VariableWriter {
  /** They follow `definitions`, which read the columns as they were loaded. */
  readonly assignments: ScriptLines = [];
  private readonly usedIds: string[];
  private readonly formulaIds = new Map<string, string>();
  private readonly componentCodes = new Map<string, string>();
  private readonly stateRows: Int32Array | null;

  constructor(
    design: Design,
    columns: ModelColumn[],
    language: ScriptLanguage,
    private readonly library: FormulaLibrary,
  ) {
    super(design, columns, language);
    this.usedIds = [...library.reservedNames, ...columns.map(({ id }) => id)];
    this.stateRows = listIncludedRows(design.table);
  }

  /** Adds a column to `data`, and returns its name there. */
  addColumn(name: string, values: string): string {
    return this.setColumn(this.createId(name), values);
  }

  /** The name in a formula of one of the model's columns, after `values` replaces any that it had. */
  nameColumn(name: string, values?: string): string {
    const { id } = this.findColumn(name)!;
    if (!this.library.reservedNames.includes(id)) return values ? this.setColumn(id, values) : id;
    if (values || !this.formulaIds.has(id))
      this.formulaIds.set(id, this.addColumn(name, values ?? this.formatColumn(name)));
    return this.formulaIds.get(id)!;
  }

  /** A column as a category whose first level is the reference. */
  formatCategory(name: string, levels: string[]): string {
    const { isTextColumn, column } = this.findColumn(name)!;
    const codes = isTextColumn ? undefined : levels.map((level) => parseColumnValue(column, level));
    return this.library.formatCategory(this.formatColumn(name), levels, codes);
  }

  /** An expression of the columns as a formula writes it, with its aggregates replaced by their values. */
  formatInline(root: Expression, levels?: string[]): string {
    const { recipe, table } = this.design;
    const findColumn = (name: string): ModelColumn | undefined => {
      const column = this.findColumn(name);
      const isCategory = recipe.variables.some((variable) => variable.column === name && variable.levels);
      return (
        column && { ...column, id: this.nameColumn(name), isTextColumn: isCategory || column.isTextColumn }
      );
    };
    const frozen = freezeAggregates(root, table, this.stateRows);
    const language = { ...this.language, formatColumn: (id: string) => id };
    return formatScriptExpression(frozen, language, findColumn, { isCondition: isLogical(frozen), levels });
  }

  /** The right side's summands. */
  listSummands(): string[] {
    const { spec, variables } = this.design.recipe;
    const terms = listTerms(spec, ({ column }) =>
      variables.some((other) => other.column === column && other.levels),
    );
    const summands = this.needsExplicitColumns(terms) ? this.addTermColumns() : this.formatTerms(terms);
    return spec.intercept ? (summands.length > 0 ? summands : ['1']) : ['0', ...summands];
  }

  private createId(name: string): string {
    this.usedIds.push(createIdentifier(name, this.usedIds));
    return this.usedIds.at(-1)!;
  }

  private setColumn(id: string, values: string): string {
    this.assignments.push(this.language.notation.formatAssignment(this.language.formatColumn(id), values));
    return id;
  }

  /** The indices of the variables that are a component's columns. It has none if it is a power of another variable. */
  private listComponentVariables(component: string): number[] {
    const { recipe } = this.design;
    const node = parseExpression(component);
    const name = formatComponent(component, recipe.spec.predictors);
    return listAllVariables(recipe).flatMap((variable, index) => {
      if (index < recipe.variables.length)
        return node.kind === 'name' && node.name === variable.column ? index : [];
      const { basis } = recipe.derivedVariables![index - recipe.variables.length];
      return variable.column === name || (basis && variable.column === name + (basis.index + 1)) ? index : [];
    });
  }

  /** R rejects a constant or a category of one level. Patsy agrees with R only at full rank, where each category has its margin. */
  private needsExplicitColumns(terms: ListedTerm[]): boolean {
    const { recipe } = this.design;
    const variables = listAllVariables(recipe);
    const hasConstant = recipe.derivedVariables?.some(({ inputs }) => inputs.length === 0);
    if (hasConstant || variables.some(({ levels }) => levels?.length === 1)) return true;
    const lacksMargin = (term: ListedTerm, component: string): boolean =>
      !!variables[this.listComponentVariables(component)[0]]?.levels &&
      !terms.some((other) =>
        isSameTerm(
          other,
          term.filter((rest) => rest !== component),
        ),
      );
    return (
      !this.library.isNative &&
      (recipe.redundantTerms.length > 0 ||
        terms.some((term) => term.length > 1 && term.some((component) => lacksMargin(term, component))))
    );
  }

  private addTermColumns(): string[] {
    return this.design.recipe.terms.flatMap(({ name, factors }) =>
      factors.length === 0
        ? []
        : this.addColumn(name, this.formatProduct(factors.map((factor) => this.formatFactor(factor)))),
    );
  }

  private formatTerms(terms: ListedTerm[]): string[] {
    for (const { column, levels } of this.design.recipe.variables)
      if (levels) this.nameColumn(column, this.formatCategory(column, levels));
    for (const component of new Set(terms.flat()))
      this.componentCodes.set(component, this.formatComponent(component));
    return terms.map((term) => term.map((component) => this.componentCodes.get(component)).join(':'));
  }

  private formatComponent(component: string): string {
    const { recipe } = this.design;
    const node = parseExpression(component);
    const indices = this.listComponentVariables(component);
    const variable = listAllVariables(recipe).at(indices[0] ?? Infinity);
    if (node.kind === 'call' && basisKinds.has(node.name)) return this.formatBasis(node, indices);
    if (node.kind === 'name' && variable)
      return variable.levels
        ? this.nameColumn(node.name)
        : this.formatInline(createPredictorExpression(variable));
    const inner = isCall(node, 'factor') ? node.args[0] : node;
    const code = this.formatInline(inner, variable?.levels);
    if (isLogical(inner)) return `I${code.startsWith('(') ? code : `(${code})`}`;
    if (variable?.levels) return `${this.library.categoryFunction}(${code})`;
    return /^[\w.]+\([^()]*\)$/.test(code) ? code : `I(${code})`;
  }

  private formatBasis(call: Call, indices: number[]): string {
    const { table, rowsDropped, recipe } = this.design;
    const kind = basisKinds.get(call.name)!;
    const { argument, args } = readBasisCall(call, kind, table, this.stateRows);
    if (args.raw?.[0]) {
      const [degree = 1] = args.degree ?? [];
      if (this.library.isNative) return `poly(${this.formatInline(argument)}, ${degree}, raw = TRUE)`;
      const formatPower = (power: number): string =>
        `I(${this.formatInline(createCall('^', argument, createNumber(power)))})`;
      return `(${Array.from({ length: degree }, (_, index) => formatPower(index + 1)).join(' + ')})`;
    }
    if (!this.library.isNative) return this.addBasis([call.name, ...listNames(argument)].join(' '), indices);
    const { state, labels } = recipe.derivedVariables![indices[0] - recipe.variables.length].basis!;
    // From the same rows R learns the same state, but the script has already dropped any incomplete ones.
    const others = {
      ...call,
      name: '',
      args: call.args.slice(1),
      argumentNames: call.argumentNames?.slice(1),
    };
    const isRepeatable = rowsDropped === 0 && !labels && listNames(others).length === 0;
    const parts = [
      this.formatInline(argument),
      isRepeatable ? formatExpression(others).slice(1, -1) : kind.formatRArguments(state),
      labels && `labels = ${this.language.formatValues(labels, true)}`,
    ];
    return `${call.name}(${parts.filter(Boolean).join(', ')})`;
  }

  /** Computes a basis that the library lacks, as a category or as a matrix, and returns its name. */
  private addBasis(name: string, indices: number[]): string {
    const { recipe, table } = this.design;
    const values = indices.map((index) => this.formatDerived(index));
    const { levels } = listAllVariables(recipe)[indices[0]];
    if (levels) {
      const codes = levels.map((level) =>
        parseColumnValue(getVariableColumn(recipe, table, indices[0]), level),
      );
      return this.addColumn(name, this.library.formatCategory(values[0], levels, codes));
    }
    const id = this.createId(name);
    this.assignments.push(this.language.notation.formatAssignment(id, this.language.formatMatrix(values)));
    return id;
  }
}
