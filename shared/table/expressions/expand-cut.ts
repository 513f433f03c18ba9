import {
  type Call,
  createCall,
  createExpressionError,
  createNumber,
  type Expression,
  isCall,
} from './expression';
import { formatExpression } from './format-expression';

const PARAMETERS = ['x', 'breaks', 'labels', 'include.lowest', 'right'];

/** R's `cut` at constant breaks, as nested calls of `ifelse`. Its labels appear in the order of the intervals. */
export function expandCut({ args, argumentNames = [], span }: Call): Expression {
  const unnamed = PARAMETERS.filter((name) => !argumentNames.includes(name));
  const named = new Map(args.map((arg, index) => [argumentNames[index] ?? unnamed.shift(), arg]));
  const [value, breakList, labelList, lowest, right] = PARAMETERS.map((name) => named.get(name));
  const [breakNodes, labels] = [breakList, labelList].map((list) =>
    list && isCall(list, 'c') ? list.args : [],
  );
  // R pads Inf in a label to the width of -Inf.
  const texts = breakNodes.map((node) =>
    formatExpression(node)
      .replace(/^-1 \* /, '-')
      .replace(/^Inf$/, ' Inf'),
  );
  const breaks = texts.map((text) => Number(text.replace('Inf', 'Infinity')));
  const isValid =
    [...named.keys()].every((name) => PARAMETERS.includes(name!)) &&
    [lowest, right].every((flag) => !flag || flag.kind === 'number') &&
    breaks.length > 1 &&
    breaks.slice(1).every((limit, index) => limit > breaks[index]) &&
    (!labelList || (labels.length === breaks.length - 1 && labels.every(({ kind }) => kind === 'text')));
  if (!value || !isValid) {
    const message =
      'cut takes ascending numbers, and optionally a label for each interval, as in cut(x, c(0, 18, Inf), c("child", "adult")).';
    throw createExpressionError('expression-arguments', message, span);
  }
  const [includesLowest, isRight] = [lowest, right].map((flag, index) =>
    flag?.kind === 'number' ? flag.value !== 0 : index === 1,
  );
  return breaks.slice(1).reduceRight<Expression>((otherwise, upper, index) => {
    const hasLower = !isRight || (includesLowest && index === 0);
    const hasUpper = isRight || (includesLowest && index === breaks.length - 2);
    const test = createCall(
      '&',
      createCall(hasLower ? '>=' : '>', value, createNumber(breaks[index])),
      createCall(hasUpper ? '<=' : '<', value, createNumber(upper)),
    );
    const interval = `${hasLower ? '[' : '('}${texts[index]},${texts[index + 1]}${hasUpper ? ']' : ')'}`;
    return createCall('ifelse', test, labels[index] ?? { kind: 'text', value: interval }, otherwise);
  }, createNumber(NaN));
}
