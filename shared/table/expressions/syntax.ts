/** R's operators and keywords, which the parser and the formatter share. A higher precedence binds tighter. */

export const infixPrecedence = new Map(
  Object.entries({
    '=': 1,
    '~': 2,
    '|': 3,
    '&': 4,
    ...{ '==': 6, '!=': 6, '<': 6, '<=': 6, '>': 6, '>=': 6 },
    ...{ '+': 7, '-': 7 },
    ...{ '*': 8, '/': 8 },
    ...{ '%in%': 9, '%%': 9, '%/%': 9 },
    ':': 10,
    '^': 12,
  }),
);

export const prefixPrecedence = new Map(Object.entries({ '~': 2, '!': 5, '-': 11, '+': 11 }));

export const keywords = new Map(Object.entries({ TRUE: 1, FALSE: 0, NA: NaN }));

export const NAME_PATTERN = String.raw`[\p{L}._][\p{L}\p{M}\p{N}._]*`;
