import { type Expression, foldExpression, isCall, type Span } from './expression';
import { formatExpression, formatName } from './format-expression';
import { tryParseExpression } from './parse-expression';

/**
 * Rewrites `text` for renamed columns and levels, and keeps the rest as it was typed. A level is a constant that is
 * compared with a column. Text that does not parse is returned as it is.
 * @param mapLevel receives the column's name before it is mapped.
 */
export function mapReferences(
  text: string,
  mapName: (name: string) => string,
  mapLevel: (column: string, level: string) => string = (_, level) => level,
): string {
  const root = tryParseExpression(text);
  if (!root) return text;
  const replacements: [Span, string][] = [];
  const replaceLevels = (column: Expression, operand: Expression): void => {
    for (const node of isCall(operand, 'c') ? operand.args : [operand]) {
      if (column.kind !== 'name' || (node.kind !== 'text' && node.kind !== 'number')) continue;
      const value = mapLevel(column.name, String(node.value));
      if (value !== String(node.value))
        replacements.push([node.span!, formatExpression({ kind: 'text', value })]);
    }
  };
  foldExpression(root, (node) => {
    if (node.kind === 'name' && mapName(node.name) !== node.name)
      replacements.push([node.span!, formatName(mapName(node.name))]);
    if (!isCall(node, '==', '!=', '%in%')) return;
    replaceLevels(node.args[0], node.args[1]);
    replaceLevels(node.args[1], node.args[0]);
  });
  return replacements
    .sort(([a], [b]) => b.start - a.start)
    .reduce((result, [{ start, end }, part]) => result.slice(0, start) + part + result.slice(end), text);
}
