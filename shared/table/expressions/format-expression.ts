import { type Call, type Expression, foldExpression } from './expression';
import { infixPrecedence, keywords, NAME_PATTERN, prefixPrecedence } from './syntax';

interface Formatted {
  text: string;
  precedence: number;
}

const PLAIN_NAME = new RegExp(`^(?!\\.\\d|_)${NAME_PATTERN}$`, 'u');
/** R writes these without spaces. */
const TIGHT_OPERATORS = ['^', ':', '/', '%%', '%/%'];

const quote = (text: string, mark: string): string =>
  mark + text.replace(new RegExp(`[\\\\${mark}${mark === '"' ? '”' : ''}]`, 'g'), '\\$&') + mark;

/** Back-quoted where it would not parse as one name. */
export const formatName = (name: string): string =>
  PLAIN_NAME.test(name) && !keywords.has(name) ? name : quote(name, '`');

const bracket = ({ text, precedence }: Formatted, minPrecedence: number): string =>
  precedence < minPrecedence ? `(${text})` : text;

function formatCall({ name, argumentNames }: Call, args: Formatted[]): Formatted {
  const precedence = (args.length === 1 ? prefixPrecedence : infixPrecedence).get(name);
  if (precedence === undefined) {
    const list = args.map(({ text }, i) => (argumentNames?.[i] ? `${argumentNames[i]} = ${text}` : text));
    return { text: `${name}(${list.join(', ')})`, precedence: Infinity };
  }
  if (args.length === 1) return { text: name + bracket(args[0], precedence), precedence };
  const isRightAssociative = name === '^';
  const left = bracket(args[0], precedence + Number(isRightAssociative));
  const right = bracket(args[1], precedence + Number(!isRightAssociative));
  return { text: [left, name, right].join(TIGHT_OPERATORS.includes(name) ? '' : ' '), precedence };
}

/** The text that parses to this tree, spaced as R prints it. */
export const formatExpression = (root: Expression): string =>
  foldExpression<Formatted>(root, (node, args) => {
    if (node.kind === 'call') return formatCall(node, args);
    if (node.kind === 'name') return { text: formatName(node.name), precedence: Infinity };
    if (node.kind === 'text') return { text: quote(node.value, '"'), precedence: Infinity };
    const text =
      node.keyword ?? (Number.isNaN(node.value) ? 'NA' : String(node.value).replace('Infinity', 'Inf'));
    return { text, precedence: node.value < 0 ? prefixPrecedence.get('-')! : Infinity };
  }).text;
