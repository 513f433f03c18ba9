import { describe, expect, it } from 'vitest';
import { BlockEvaluator } from '#shared/table/expressions/block-evaluator';
import { formatExpression } from '#shared/table/expressions/format-expression';
import { parseExpression } from '#shared/table/expressions/parse-expression';
import { compileProgram } from '#shared/table/expressions/program';

const columns = [
  { name: 'x', values: Float64Array.of(1, 2.5, NaN) },
  { name: 'my group', values: Float64Array.of(1, NaN, 0), levels: ['a', 'b'] },
];
const findColumn = (name) => columns.find((column) => column.name === name);

function evaluateText(text) {
  const program = compileProgram([parseExpression(text)], { findColumn });
  const inputs = program.columnNames.map((name) => findColumn(name).values);
  const [values] = new BlockEvaluator(program, inputs, 3).evaluate(0, 3);
  return Array.from(values, (value) => (program.outputs[0].isText ? program.dictionary[value] : value));
}

describe('the expression language', () => {
  // The expected values are R's.
  it.each([
    ['-x^2', [-1, -6.25, NaN]],
    ['2^-x * 4 - 2^3^2', [-510, 4 * 2 ** -2.5 - 512, NaN]],
    ['!x > 2 & TRUE', [1, 0, NaN]],
    ['x > 2 | TRUE', [1, 1, 1]],
    ['x > 2 & FALSE', [0, 0, 0]],
    ['round(x) + -7 %% 3', [3, 4, NaN]],
    ['`my group` %in% c("b", "z")', [1, 0, 0]],
    ['ifelse(x > 2, "high", `my group`)', ['b', 'high', undefined]],
  ])('evaluates %s', (text, expected) => expect(evaluateText(text)).toEqual(expected));

  it.each(['y ~ (a + b)^2 - a:b + ns(`my x`, df = 4)', '(-x)^2 - (a - b)/(c * d)', '!(a | b) & g == "\\""'])(
    'formats %s as it was written',
    (text) => expect(formatExpression(parseExpression(text))).toBe(text),
  );

  it.each([
    ['x + * 2', 'At character 5: “*” stands where a name'],
    ['(x + 1', 'At character 7: the text ends'],
    ['x + constructor', 'At character 5: there is no column named “constructor”'],
    ['toString(x)', 'At character 1: there is no function named toString'],
    ['1 + `my group`', 'At character 5: this is text'],
    [`${'('.repeat(101)}x${')'.repeat(101)}`, 'more than 100 levels'],
    ['x'.repeat(10_001), 'limit of 10,000 characters'],
  ])('gives the position of error %#', (text, message) => expect(() => evaluateText(text)).toThrow(message));

  it('evaluates a sum of the maximum length', () => {
    expect(evaluateText(Array(5000).fill('x').join('+'))).toEqual([5000, 12_500, NaN]);
  });
});
