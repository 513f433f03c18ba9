/** Translates the expression language to a script's language. */
import { parseColumnValue } from '../../design/columns';
import { expandShorthand, listMembers } from '../../table/expressions/expand-shorthand';
import {
  type Call,
  createCall,
  type Expression,
  foldExpression,
  isCall,
  isMissing,
  mapExpression,
} from '../../table/expressions/expression';
import { constants } from '../../table/expressions/functions';
import { convertText } from '../../table/expressions/program';
import type { ModelColumn } from './data/plan-data';
import type { ScriptLanguage } from './languages/language';

const [LOGIC, COMPARISON, SUM, PRODUCT, POWER, ATOM] = [0, 1, 2, 3, 4, 5];
// prettier-ignore
const precedences = new Map(Object.entries({
  '&': LOGIC, '|': LOGIC, '+': SUM, '-': SUM, '*': PRODUCT, '/': PRODUCT, '^': POWER,
  '==': COMPARISON, '!=': COMPARISON, '<': COMPARISON, '<=': COMPARISON, '>': COMPARISON, '>=': COMPARISON,
}));
/** Outside their domains these are complex in Octave. */
const PARTIAL_FUNCTIONS = ['log', 'log2', 'log10', 'log1p', 'sqrt', 'asin', 'acos', '^'];

interface Code {
  code: string;
  precedence: number;
  isLogical?: boolean;
  operator?: string;
}

/** Text exists in a script only as a column. Any other use of it is a number for each level. */
interface Text {
  encode(getCode: (level: string) => number): Code;
  literal?: string;
  column?: ModelColumn;
}

type Value = Code | Text;

const isText = (value: Value): value is Text => 'encode' in value;
const createAtom = (code: string): Code => ({ code, precedence: ATOM });
const bracket = ({ code, precedence }: Code, min: number): string => (precedence < min ? `(${code})` : code);

export interface ExpressionOptions {
  /** Where the result is text, it is an index into these, or −1. */
  levels?: string[];
  /** Whether the result is a condition, rather than numbers. */
  isCondition?: boolean;
  /** Whether the data may still hold rows in which the expression has no value. */
  isPartial?: boolean;
}

class Translator {
  constructor(
    private readonly language: ScriptLanguage,
    private readonly findColumn: (name: string) => ModelColumn | undefined,
    private readonly isPartial: boolean,
  ) {}

  translateNode(node: Expression, args: Value[]): Value {
    if (node.kind === 'call') return this.translateCall(node, args);
    if (node.kind === 'number') return this.formatNumber(node.value);
    if (node.kind === 'text')
      return { literal: node.value, encode: (getCode) => this.formatNumber(getCode(node.value)) };
    const column = this.findColumn(node.name);
    if (!column) return this.formatNumber(constants.get(node.name)!);
    const { levels } = column.column;
    if (!levels) return createAtom(this.language.formatColumn(column.id));
    const encode: Text['encode'] = (getCode) =>
      levels
        .map((level) =>
          this.applyOperator('*', this.formatNumber(getCode(level)), this.testLevel(column, level)),
        )
        .reduce((sum, term) => this.applyOperator('+', sum, term), this.formatNumber(0));
    return { column, encode };
  }

  toNumber(value: Value): Code {
    if (isText(value)) return value.encode(convertText);
    return value.isLogical ? { code: `1 * ${bracket(value, ATOM)}`, precedence: PRODUCT } : value;
  }

  toCondition(value: Value): Code {
    return !isText(value) && value.isLogical ? value : this.applyOperator('!=', value, this.formatNumber(0));
  }

  private formatNumber(value: number): Code {
    const magnitude = this.spell(String(Math.abs(value)));
    return value < 0 ? { code: `-${magnitude}`, precedence: SUM } : createAtom(magnitude);
  }

  private spell(name: string): string {
    return this.language.expressionSyntax.spellings[name] ?? name;
  }

  private testLevel({ id, isTextColumn, column }: ModelColumn, level: string): Code {
    const values = this.language.formatColumn(id);
    if (isTextColumn)
      return { code: this.language.isText(values, level), precedence: COMPARISON, isLogical: true };
    return this.applyOperator('==', createAtom(values), this.formatNumber(parseColumnValue(column, level)));
  }

  private negate(condition: Code): Code {
    return { code: this.spell('!') + bracket(condition, ATOM), precedence: COMPARISON, isLogical: true };
  }

  private applyOperator(name: string, ...operands: Value[]): Code {
    const precedence = precedences.get(name)!;
    const [left, right] = operands.map((value) =>
      precedence === LOGIC ? this.toCondition(value) : this.toNumber(value),
    );
    // The languages disagree on how ^ associates, and on whether & binds tighter than a comparison.
    const minPrecedences =
      precedence === LOGIC || precedence === POWER
        ? [ATOM, ATOM]
        : [Math.max(precedence, SUM), precedence + 1];
    const isChain = precedence === LOGIC && left.operator === name;
    const code = `${isChain ? left.code : bracket(left, minPrecedences[0])} ${this.spell(name)} ${bracket(right, minPrecedences[1])}`;
    return { code, precedence, isLogical: precedence <= COMPARISON, operator: name };
  }

  private compareTexts(a: Text, b: Text): Code {
    if (a.column && b.literal !== undefined) return this.testLevel(a.column, b.literal);
    if (b.column && a.literal !== undefined) return this.testLevel(b.column, a.literal);
    const codes = new Map<string, number>();
    const getCode = (level: string): number => codes.get(level) ?? codes.set(level, codes.size + 1).size;
    return this.applyOperator('==', a.encode(getCode), b.encode(getCode));
  }

  private testMissing(value: Value): Code {
    if (!isText(value) || !value.column?.isTextColumn) {
      const { code } = isText(value)
        ? value.column
          ? createAtom(this.language.formatColumn(value.column.id))
          : value.encode(() => 0)
        : value;
      return { ...createAtom(`${this.spell('is.na')}(${code})`), isLogical: true };
    }
    const { id, column } = value.column;
    const code = this.language.isAmong(this.language.formatColumn(id), column.levels!);
    return this.negate({ code, precedence: COMPARISON });
  }

  private translateCall(call: Call, args: Value[]): Value {
    const { name } = call;
    const [a, b] = args;
    if (name === '!') return this.negate(this.toCondition(a));
    if (name === 'is.na') return this.testMissing(a);
    if (name === 'ifelse') return this.translateChoice(call, args);
    if ((name === '==' || name === '!=') && isText(a) && isText(b))
      return name === '==' ? this.compareTexts(a, b) : this.negate(this.compareTexts(a, b));
    const result = precedences.has(name) ? this.applyOperator(name, a, b) : this.applyFunction(name, args);
    const { takeRealPart } = this.language.expressionSyntax;
    const mayBeComplex = takeRealPart && this.isPartial && PARTIAL_FUNCTIONS.includes(name);
    return mayBeComplex ? createAtom(takeRealPart(result.code)) : result;
  }

  private applyFunction(name: string, args: Value[]): Code {
    if (name === '%/%') return this.applyFunction('floor', [this.applyOperator('/', ...args)]);
    const callee =
      this.language.expressionSyntax.spellings[name] ?? this.language.expressionSyntax.prefix + name;
    return createAtom(`${callee}(${args.map((value) => this.toNumber(value).code).join(', ')})`);
  }

  private translateChoice({ args: nodes }: Call, [test, ...branches]: Value[]): Value {
    const choose = (convert: (value: Value) => Code): Code =>
      createAtom(
        `${this.spell('ifelse')}(${[this.toCondition(test), ...branches.map(convert)].map(({ code }) => code).join(', ')})`,
      );
    if (
      !branches.some(isText) ||
      branches.some((value, index) => !isText(value) && !isMissing(nodes[index + 1]))
    )
      return choose((value) => this.toNumber(value));
    return { encode: (getCode) => choose((value) => (isText(value) ? value.encode(getCode) : value)) };
  }
}

/**
 * The code for `root`, which has no aggregate. It is exact in every row where `root` has a value, provided that `is.na`
 * and `%in%` are given only columns of the file: outside R, a comparison with a missing value is false.
 */
export function formatScriptExpression(
  root: Expression,
  language: ScriptLanguage,
  findColumn: (name: string) => ModelColumn | undefined,
  { levels = [], isCondition, isPartial = false }: ExpressionOptions = {},
): string {
  const simplified = mapExpression(root, (node) => {
    isPartial ||= isCall(node, 'ifelse', '&', '|');
    if (!isCall(node, '%in%')) return node;
    const [value, set] = node.args;
    const tests = listMembers(set).map((member) =>
      isMissing(member) ? createCall('is.na', value) : createCall('==', value, member),
    );
    return tests.length > 0 ? tests.reduce((any, test) => createCall('|', any, test)) : node;
  });
  const translator = new Translator(language, findColumn, isPartial);
  const value = foldExpression<Value>(expandShorthand(simplified), (node, args) =>
    translator.translateNode(node, args),
  );
  if (isCondition) return bracket(translator.toCondition(value), ATOM);
  return (isText(value) ? value.encode((level) => levels.indexOf(level)) : translator.toNumber(value)).code;
}
