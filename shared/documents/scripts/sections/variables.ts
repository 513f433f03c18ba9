/** The code for a model's variables, and for the factors that its terms are products of. */
import { parseColumnValue } from '../../../design/columns';
import { getVariableColumn } from '../../../design/derived-columns';
import { basisKinds } from '../../../formula/bases/registry';
import { getFactorKind } from '../../../formula/factors/registry';
import type { Design } from '../../../model/design';
import type { Factor } from '../../../model/model-info';
import { type Expression } from '../../../table/expressions/expression';
import { parseExpression } from '../../../table/expressions/parse-expression';
import type { ModelColumn } from '../data/plan-data';
import { type ExpressionOptions, formatScriptExpression } from '../expressions';
import type { ScriptLanguage } from '../languages/language';
import { type ScriptLines, translateExpression, translateLines } from '../notation';

export class VariableWriter {
  /** The statements that the code returned so far depends on. They read `m`, the number of rows. */
  readonly definitions: ScriptLines = [];
  /** The script's name for each expression or basis that `definitions` computes. */
  private readonly names = new Map<string, string>();

  constructor(
    protected readonly design: Design,
    private readonly columns: ModelColumn[],
    protected readonly language: ScriptLanguage,
  ) {}

  findColumn(name: string): ModelColumn | undefined {
    return this.columns.find(({ column }) => column.name === name);
  }

  /** Translates `formula`, then substitutes the target-language code `parts` for the placeholders A and B. */
  fillFormula(formula: string, ...parts: string[]): string {
    const code = translateExpression(formula, this.language.notation);
    return code.replace(/\b[AB]\b/g, (letter) => parts[letter === 'A' ? 0 : 1]);
  }

  formatProduct(parts: string[]): string {
    return parts.reduce((a, b) => this.fillFormula('A .* B', a, b));
  }

  formatColumn(name: string, transform?: string): string {
    const code = this.language.formatColumn(this.findColumn(name)!.id);
    return transform ? this.fillFormula(`${transform}(A)`, code) : code;
  }

  formatLevelIndicator(name: string, level: string): string {
    const { isTextColumn, column } = this.findColumn(name)!;
    return this.language.formatIndicator(
      isTextColumn
        ? this.language.isText(this.formatColumn(name), level)
        : `${this.formatColumn(name)} == ${parseColumnValue(column, level)}`,
    );
  }

  /** The values of the derived variable at `index`. A category's are the codes of its column. */
  formatDerived(index: number): string {
    const { recipe, table } = this.design;
    const { expression, basis, inputs } = recipe.derivedVariables![index - recipe.variables.length];
    const { notation } = this.language;
    const script = basis && basisKinds.get(basis.kind)!.writeScript(basis.state);
    const key = JSON.stringify([expression, basis?.kind, basis?.state]);
    if (!this.names.has(key)) {
      const name = `${basis?.kind ?? 'derived'}${this.names.size + 1}`;
      const root = parseExpression(expression);
      const code = this.translate(root, { levels: getVariableColumn(recipe, table, index).levels });
      const vector =
        inputs.length > 0 ? this.language.formatVector(code) : this.fillFormula('ones(m) * (A)', code);
      this.definitions.push(
        ...translateLines([script ? `# ${script.title}` : false], notation),
        notation.formatAssignment(script ? 'x' : name, vector),
        ...translateLines(script ? [...script.lines, `${name} = S`] : [], notation),
      );
      this.names.set(key, name);
    }
    const name = this.names.get(key)!;
    return script?.firstColumn
      ? this.fillFormula(`columnOf(A, ${script.firstColumn + basis!.index})`, name)
      : name;
  }

  formatFactor(factor: Factor): string {
    const { recipe, table } = this.design;
    const predictor = recipe.variables.at(factor.variable);
    const code = predictor
      ? this.formatColumn(predictor.column, predictor.transform)
      : this.formatDerived(factor.variable);
    return getFactorKind(factor).formatScript(factor, {
      applyFormula: (formula) => this.fillFormula(formula, code),
      indicate: (level) =>
        predictor
          ? this.formatLevelIndicator(predictor.column, level)
          : this.language.formatIndicator(
              `${code} == ${parseColumnValue(getVariableColumn(recipe, table, factor.variable), level)}`,
            ),
    });
  }

  /** Drops the rows that lie outside the domain of a basis. */
  writeDomainFilter(): ScriptLines {
    const { recipe, rowsDropped } = this.design;
    const conditions = (recipe.derivedVariables ?? []).flatMap(({ expression, basis }) => {
      const test =
        basis && basisKinds.get(basis.kind)!.createDomainTest?.(parseExpression(expression), basis.state);
      return test && rowsDropped > 0 ? this.translate(test, { isCondition: true }) : [];
    });
    if (conditions.length === 0) return [];
    const heading = translateLines(['', '# Keep the rows that lie in an interval'], this.language.notation);
    return [...heading, ...this.language.keepRows(conditions)];
  }

  translate(root: Expression, options: ExpressionOptions = {}): string {
    return formatScriptExpression(root, this.language, (name) => this.findColumn(name), options);
  }
}
