import type { Edit, Level } from '../data-spec';
import { listNames } from '../expressions/expression';
import { mapReferences } from '../expressions/map-references';
import { tryParseExpression } from '../expressions/parse-expression';
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';

export interface ColumnDefinition {
  name: string;
  expression: string;
  /** The `levels` edits of the column, in order. */
  recodings?: Level[][];
}

export type DefinitionEdit = Extract<Edit, { kind: 'compute' | 'remove-column' | 'filter' | 'hold-out' }>;

export const isDefinitionEdit = (edit: Edit): edit is DefinitionEdit =>
  ['compute', 'remove-column', 'filter', 'hold-out'].includes(edit.kind);

/** The names in `expression`; none if it does not parse. */
export function listReferences(expression: string): string[] {
  const root = tryParseExpression(expression);
  return root ? listNames(root) : [];
}

/** `names` and every name that their definitions read, directly or not. */
export function listDependencies(names: string[], definitions: ColumnDefinition[]): Set<string> {
  const dependencies = new Set(names);
  for (const { name, expression } of definitions.toReversed())
    if (dependencies.has(name)) for (const input of listReferences(expression)) dependencies.add(input);
  return dependencies;
}

/** Why `name` cannot name a new column beside `columns`, or undefined. */
export function findNameError(name: string, columns: { name: string }[]): string | undefined {
  if (name.trim() === '') return 'A column needs a name.';
  if (columns.length >= limits.columns)
    return `The table has ${formatCount(limits.columns)} columns, which is the limit.`;
  if (columns.some((column) => column.name === name))
    return `There already is a column named ${name}. Choose another name.`;
}

/** The computed columns and the filter that a sequence of edits leaves, under the columns' latest names. */
export class Definitions {
  columns: ColumnDefinition[] = [];
  filter?: string;
  testCondition?: string;

  findColumn(name: string): ColumnDefinition | undefined {
    return this.columns.find((column) => column.name === name);
  }

  /** Returns whether `edit` applies. The caller checks a new name against the file's columns. */
  apply(edit: DefinitionEdit): boolean {
    if (edit.kind === 'filter' || edit.kind === 'hold-out') {
      this[edit.kind === 'filter' ? 'filter' : 'testCondition'] = edit.expression;
      return true;
    }
    const { column: name } = edit;
    const existing = this.findColumn(name);
    if (edit.kind === 'remove-column') this.columns = this.columns.filter((column) => column !== existing);
    else if (existing) existing.expression = edit.expression;
    else this.columns.push({ name, expression: edit.expression });
    return edit.kind === 'compute' || existing !== undefined;
  }

  renameColumn(oldName: string, newName: string): void {
    this.mapReferences((name) => (name === oldName ? newName : name));
  }

  mapReferences(
    mapName: (name: string) => string,
    mapLevel?: (column: string, level: string) => string,
  ): void {
    this.columns = this.columns.map(({ name, expression, recodings }) => ({
      recodings,
      name: mapName(name),
      expression: mapReferences(expression, mapName, mapLevel),
    }));
    this.testCondition &&= mapReferences(this.testCondition, mapName, mapLevel);
    this.filter &&= mapReferences(this.filter, mapName, mapLevel);
  }
}
