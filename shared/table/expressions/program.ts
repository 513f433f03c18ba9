/** Expressions as a list of steps over blocks of rows. It is plain data, so threads can share it. */
import type { Column } from '../table';
import { expandShorthand } from './expand-shorthand';
import { type Call, createExpressionError, type Expression, foldExpression, isMissing } from './expression';
import { constants, rowFunctions } from './functions';
import { readDate } from '../cells/date';

/** Step i writes register i. An `input` is a column of the program, and `codes` maps its levels to the dictionary. */
export type Step =
  | { kind: 'constant'; value: number }
  | { kind: 'parameter'; index: number }
  | { kind: 'input'; index: number; codes?: number[] }
  | { kind: 'call'; name: string; args: number[] };

export interface Program {
  steps: Step[];
  /** The column that each input reads. */
  columnNames: string[];
  /** For each expression, its register and whether that holds indices into `dictionary`. */
  outputs: Operand[];
  dictionary: string[];
}

interface Operand {
  register: number;
  isText: boolean;
}

const LOGICAL_TEXT = /^(?:(true)|false)$/i;

/** The number that text stands for where one is needed: TRUE or FALSE, a numeral, or an ISO date in days. Else NaN. */
export function convertText(text: string): number {
  const logical = LOGICAL_TEXT.exec(text);
  if (logical) return logical[1] ? 1 : 0;
  return (/^\d{4}-\d\d-\d\d/.test(text) ? readDate(text, 'dmy') : null) ?? Number(text.trim() || NaN);
}

/** The index of the first argument that may be text. */
const getFirstTextIndex = ({ name, args }: Call): number =>
  name === 'ifelse' ? 1 : rowFunctions.get(name)!.acceptsText ? 0 : args.length;

export interface Scope {
  findColumn(name: string): Pick<Column, 'name' | 'levels'> | undefined;
  /** Names of numbers that are the same in every row, and are given when the program runs. */
  parameters?: string[];
}

/** Whether a call's result is text. Throws where its arguments have the wrong types. */
function inferTextResult(call: Call, operands: Operand[]): boolean {
  const { name, args, span } = call;
  const firstValue = getFirstTextIndex(call);
  const textIndex = operands.findIndex(({ isText }) => isText);
  if (textIndex < 0) return false;
  if (textIndex < firstValue) {
    const message = 'this is text, where a number is needed.';
    throw createExpressionError('expression-type', message, args[textIndex].span);
  }
  if (operands.some(({ isText }, index) => index >= firstValue && !isText && !isMissing(args[index])))
    throw createExpressionError('expression-type', `${name} is given both text and a number.`, span);
  return name === 'ifelse';
}

/** Equal subexpressions share a register. Throws for an unknown name or function, or for text in arithmetic. */
export function compileProgram(expressions: Expression[], { findColumn, parameters = [] }: Scope): Program {
  const steps: Step[] = [];
  const [registers, inputs, codes] = [0, 1, 2].map(() => new Map<string, number>());
  const intern = (indices: Map<string, number>, key: string): number =>
    indices.get(key) ?? indices.set(key, indices.size).size - 1;

  function addStep(step: Step, isText = false): Operand {
    const register = intern(registers, step.kind === 'constant' ? `${step.value}` : JSON.stringify(step));
    steps[register] = step;
    return { register, isText };
  }

  /** Converts a string, or a column of text, where `call` needs a number and all of the text stands for numbers. */
  function coerceOperands(call: Call, operands: Operand[]): Operand[] {
    const firstText = getFirstTextIndex(call);
    const hasNumber = operands.some(({ isText }, i) => i >= firstText && !isText && !isMissing(call.args[i]));
    return operands.map((operand, index) => {
      if (!operand.isText || (index >= firstText && !hasNumber)) return operand;
      const [node, step] = [call.args[index], steps[operand.register]];
      const texts =
        node.kind === 'text' ? [node.value] : node.kind === 'name' && findColumn(node.name)!.levels;
      const numbers = texts ? texts.map(convertText) : [NaN];
      if (!numbers.every(Number.isFinite)) return operand;
      return addStep(
        step.kind === 'input' ? { ...step, codes: numbers } : { kind: 'constant', value: numbers[0] },
      );
    });
  }

  function compileNode(node: Expression, operands: Operand[]): Operand {
    if (node.kind === 'number') return addStep({ kind: 'constant', value: node.value });
    if (node.kind === 'text') return addStep({ kind: 'constant', value: intern(codes, node.value) }, true);
    const { name, span } = node;
    if (node.kind === 'call') {
      const coerced = coerceOperands(node, operands);
      const args = coerced.map(({ register }) => register);
      return addStep({ kind: 'call', name, args }, inferTextResult(node, coerced));
    }
    if (parameters.includes(name)) return addStep({ kind: 'parameter', index: parameters.indexOf(name) });
    const column = findColumn(name);
    if (column) {
      const levelCodes = column.levels?.map((level) => intern(codes, level));
      return addStep({ kind: 'input', index: intern(inputs, column.name), codes: levelCodes }, !!levelCodes);
    }
    if (constants.has(name)) return addStep({ kind: 'constant', value: constants.get(name)! });
    throw createExpressionError('unknown-name', `there is no column named “${name}”.`, span);
  }

  const outputs = expressions.map((expression) => foldExpression(expandShorthand(expression), compileNode));
  return { steps, outputs, columnNames: [...inputs.keys()], dictionary: [...codes.keys()] };
}
