/**
 * The mathematics of a script is written once, in a small notation, and translated to each language:
 *
 *     name = X' @ (w .* errors) / m      `@` is the matrix product, `'` transposes, `.*` `./` `.^` act on each element
 *     def cost(theta) = …                a function of one expression
 *     for step in 1..steps               also `while …`, `if …`, `else` and `break`; a block is indented by two spaces
 *     # a comment                        on its own line, or after two spaces
 *
 * A user's text never passes through it.
 */

type Call = (...values: string[]) => string;

/**
 * The functions whose syntax differs between languages. `at` is 0-based and `nth` and `columnOf` are 1-based; `min` and `max` take
 * two scalars; `reshape`, which takes a row count, and `flatten` go column by column.
 */
type CallName =
  | 'zeros'
  | 'ones'
  | 'eye'
  | 'diag'
  | 'at'
  | 'nth'
  | 'min'
  | 'max'
  | 'mod'
  | 'ceil'
  | 'norm'
  | 'dot'
  | 'outer'
  | 'softplus'
  | 'normalCdf'
  | 'atLeast'
  | 'stack'
  | 'logdet'
  | 'inv'
  | 'solve'
  | 'leastSquares'
  | 'reshape'
  | 'flatten'
  | 'kron'
  | 'beside'
  | 'dropFirstColumn'
  | 'rowMaxima'
  | 'rowSums'
  | 'columnSums'
  | 'columnMeans'
  | 'columnDeviations'
  | 'standardise'
  | 'weigh'
  | 'vector'
  | 'rowsOf'
  | 'columnOf'
  | 'slice'
  | 'indices'
  | 'swap'
  | 'countRows'
  | 'countColumns';

export interface ScriptNotation {
  commentMark: string;
  indent: string;
  calls: Record<CallName, Call> & Record<string, Call>;
  /** Applied in order, after the calls. */
  operators: [RegExp, string][];
  formatAssignment(target: string, value: string): string;
  /** A statement that is neither an assignment nor a block header. */
  formatStatement(action: string): string;
  formatDefinition(name: string, parameters: string, value: string): string;
  formatLoop(counter: string, last: string): string;
  formatBranch(keyword: 'if' | 'while', condition: string): string;
  elseLine: string;
  /** The line that ends a block, in a language that has one. */
  end?: string;
}

/** Splits the text after an opening parenthesis into the arguments and the text after the closing one. */
function splitArguments(text: string): { values: string[]; rest: string } {
  const values = [''];
  let index = 0;
  for (let depth = 0; depth > 0 || text[index] !== ')'; index++) {
    if (text[index] === '(') depth++;
    if (text[index] === ')') depth--;
    if (text[index] === ',' && depth === 0) values.push('');
    else values[values.length - 1] += text[index];
  }
  return { values: values.map((value) => value.trim()), rest: text.slice(index + 1) };
}

/**
 * Translated calls are replaced by the placeholders §0, §1, …, so that `operators` is not applied to target-language
 * code.
 */
export function translateExpression(expression: string, notation: ScriptNotation): string {
  const translatedCalls: string[] = [];
  let [outer, rest] = ['', expression];
  for (let call; (call = /\b([a-zA-Z_]\w*)\(/.exec(rest));) {
    const { values, rest: after } = splitArguments(rest.slice(call.index + call[0].length));
    const formatCall = notation.calls[call[1]] ?? ((...args) => `${call[1]}(${args.join(', ')})`);
    outer += `${rest.slice(0, call.index)}§${translatedCalls.length}`;
    translatedCalls.push(formatCall(...values.map((value) => translateExpression(value, notation))));
    rest = after;
  }
  return notation.operators
    .reduce((text, [operator, replacement]) => text.replace(operator, replacement), outer + rest)
    .replace(/§(\d+)/g, (_, index) => translatedCalls[Number(index)]);
}

function translateStatement(statement: string, notation: ScriptNotation): string {
  const translatePart = (expression: string): string => translateExpression(expression, notation);
  let parts;
  if ((parts = /^def (\w+)\((.*?)\) = (.*)/.exec(statement))) {
    return notation.formatDefinition(parts[1], parts[2], translatePart(parts[3]));
  }
  if ((parts = /^for (\w+) in 1\.\.(.*)/.exec(statement)))
    return notation.formatLoop(parts[1], translatePart(parts[2]));
  if ((parts = /^(if|while) (.*)/.exec(statement)))
    return notation.formatBranch(parts[1] as 'if', translatePart(parts[2]));
  if ((parts = /^(.*?) = (.*)/.exec(statement)))
    return notation.formatAssignment(translatePart(parts[1]), translatePart(parts[2]));
  return statement === 'else' ? notation.elseLine : notation.formatStatement(translatePart(statement));
}

/** `false` is an omitted line. */
export type ScriptLines = (string | false)[];

export function translateLines(lines: ScriptLines, notation: ScriptNotation): string[] {
  const outputLines: string[] = [];
  let depth = 0;
  const closeBlocks = (targetDepth: number): void => {
    for (; depth > targetDepth; depth--)
      if (notation.end) outputLines.push(notation.indent.repeat(depth - 1) + notation.end);
  };
  for (const line of lines.filter((line) => line !== false)) {
    const [, indentation, statement, comment] = /^( *)(.*?) *(?:# (.*))?$/.exec(line)!;
    const level = indentation.length / 2;
    closeBlocks(statement === 'else' ? level + 1 : level);
    depth = level;
    const code = statement && translateStatement(statement, notation);
    const commentText = comment && `${notation.commentMark} ${comment}`;
    outputLines.push(notation.indent.repeat(level) + [code, commentText].filter(Boolean).join('  '));
  }
  closeBlocks(0);
  return outputLines;
}
