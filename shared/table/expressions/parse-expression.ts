/** Precedence climbing over R's grammar, in which each prefix operator has a precedence of its own. */
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';
import { type Call, createCall, createExpressionError, type Expression, type Span } from './expression';
import { infixPrecedence, keywords, NAME_PATTERN, prefixPrecedence } from './syntax';

interface Token extends Span {
  kind: 'number' | 'name' | 'quoted' | 'symbol' | 'end';
  text: string;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+\-]?\d+)?)`,
    `(?<name>${NAME_PATTERN})`,
    String.raw`(?<quoted>\x60(?:\\.|[^\x60\\])*\x60|["“](?:\\.|[^"”\\])*["”]|['‘](?:\\.|[^'’\\])*['’])`,
    String.raw`%in%|%%|%/%|[=!<>]=|\*\*|&&|\|\||\S`,
  ].join('|'),
  'gu',
);

/** Spellings from other languages, word processors and printed equations. */
const synonyms = new Map(
  Object.entries({
    ...{ '**': '^', '&&': '&', '||': '|', '[': '(', ']': ')' },
    ...{ '−': '-', '–': '-', '×': '*', '·': '*', '≤': '<=', '≥': '>=', '≠': '!=' },
  }),
);

const COMPARISON = infixPrecedence.get('==');

function tokenise(source: string): Token[] {
  const tokens = Array.from(source.matchAll(TOKEN), ({ 0: text, index: start, groups }): Token => {
    const kind = (['number', 'name', 'quoted'] as const).find((group) => groups![group]) ?? 'symbol';
    return { kind, text: synonyms.get(text) ?? text, start, end: start + text.length };
  });
  return [...tokens, { kind: 'end', text: '', start: source.length, end: source.length }];
}

const unquote = (text: string): string => text.slice(1, -1).replace(/\\(.)/g, '$1');

class Parser {
  private index = 0;
  private depth = 0;

  constructor(private readonly tokens: Token[]) {}

  parseAll(): Expression {
    const expression = this.parseOperation(0);
    if (this.token.kind !== 'end') throw this.createError('an operator');
    return expression;
  }

  private get token(): Token {
    return this.tokens[this.index];
  }

  private createError(expected: string): Error {
    const { kind, text, start, end } = this.token;
    const message =
      kind === 'end'
        ? `the text ends where ${expected} should follow.`
        : kind === 'symbol' && /[`"'“‘]/.test(text)
          ? `the quotation mark ${text} is never closed.`
          : `“${text}” stands where ${expected} should be.`;
    return createExpressionError('expression-syntax', message, { start, end });
  }

  private accept(symbol: string): boolean {
    const isMatch = this.token.kind === 'symbol' && this.token.text === symbol;
    if (isMatch) this.index++;
    return isMatch;
  }

  private addSpan<Node extends Expression>(node: Node, start: number): Node {
    return { ...node, span: { start, end: this.tokens[this.index - 1].end } };
  }

  /** Parses operators that bind tighter than `minPrecedence`. */
  private parseOperation(minPrecedence: number): Expression {
    const { start } = this.token;
    let left = this.parseOperand();
    for (
      let precedence, previous;
      (precedence = infixPrecedence.get(this.token.text) ?? 0) > minPrecedence;
    ) {
      if (precedence === COMPARISON && previous === COMPARISON) {
        const message = 'comparisons cannot be chained. Join them with &, as in 1 < x & x < 3.';
        throw createExpressionError('expression-syntax', message, {
          start: this.token.start,
          end: this.token.end,
        });
      }
      previous = precedence;
      const { text } = this.tokens[this.index++];
      const right = text === '^' ? this.parseNested(precedence - 1) : this.parseOperation(precedence);
      left = this.addSpan(createCall(text, left, right), start);
    }
    return left;
  }

  private parseNested(minPrecedence: number): Expression {
    if (++this.depth > limits.expressionDepth) {
      const message = `the expression is nested more than ${limits.expressionDepth} levels deep, which is the limit.`;
      const { start, end } = this.tokens[this.index - 1];
      throw createExpressionError('expression-limit', message, { start, end });
    }
    const expression = this.parseOperation(minPrecedence);
    this.depth--;
    return expression;
  }

  private parseOperand(): Expression {
    const { kind, text, start } = this.token;
    if (this.accept('(')) {
      const inner = this.parseNested(0);
      if (!this.accept(')')) throw this.createError('an operator or “)”');
      return inner;
    }
    if (kind === 'end' || (kind === 'symbol' && !prefixPrecedence.has(text)))
      throw this.createError('a name, a number or “(”');
    this.index++;
    return this.addSpan(this.completeOperand(kind, text), start);
  }

  private completeOperand(kind: Token['kind'], text: string): Expression {
    if (kind === 'symbol') return createCall(text, this.parseNested(prefixPrecedence.get(text)!));
    if (kind === 'number') return { kind, value: Number(text) };
    if (kind === 'quoted')
      return text[0] === '`' ? { kind: 'name', name: unquote(text) } : { kind: 'text', value: unquote(text) };
    if (keywords.has(text)) return { kind: 'number', value: keywords.get(text)!, keyword: text };
    return this.accept('(') ? this.parseCall(text) : { kind: 'name', name: text };
  }

  private parseCall(name: string): Call {
    const call = createCall(name);
    if (this.accept(')')) return call;
    const argumentNames: (string | null)[] = [];
    do {
      const isNamed = this.token.kind === 'name' && this.tokens[this.index + 1].text === '=';
      argumentNames.push(isNamed ? this.token.text : null);
      if (isNamed) this.index += 2;
      call.args.push(this.parseNested(0));
    } while (this.accept(','));
    if (!this.accept(')')) throw this.createError('an operator, “,” or “)”');
    return argumentNames.some(Boolean) ? { ...call, argumentNames } : call;
  }
}

/** Checks only the syntax: names and functions are resolved when the tree is compiled. */
export function parseExpression(source: string): Expression {
  if (source.length > limits.expressionLength) {
    const message = `the expression passes the limit of ${formatCount(limits.expressionLength)} characters.`;
    const span = { start: limits.expressionLength, end: source.length };
    throw createExpressionError('expression-limit', message, span);
  }
  return new Parser(tokenise(source)).parseAll();
}

/** Null where `source` has a syntax error. */
export function tryParseExpression(source: string): Expression | null {
  try {
    return parseExpression(source);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
