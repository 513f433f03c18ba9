/** Generates the steps of a script that compute columns and filter the rows. */
import { parseExpression } from '../../../table/expressions/parse-expression';
import type { Table } from '../../../table/table';
import type { ModelColumn } from '../data/plan-data';
import type { DefinitionPlan } from '../data/plan-definitions';
import { formatScriptExpression } from '../expressions';
import type { ScriptLanguage } from '../languages/language';
import { type ScriptLines, translateLines } from '../notation';

export function writeDefinitionSteps(
  { filter }: Table,
  columns: ModelColumn[],
  { filterColumns }: DefinitionPlan,
  language: ScriptLanguage,
): ScriptLines {
  const findColumn = (name: string): ModelColumn | undefined =>
    columns.find(({ column }) => column.name === name);
  const formatComment = (text: string): string[] => translateLines(['', `# ${text}`], language.notation);

  function computeColumns(isFilterInput: boolean): ScriptLines {
    const computed = columns.filter(
      ({ column }) => column.definition && filterColumns.includes(column) === isFilterInput,
    );
    const lines = computed.map(({ id, column: { definition, levels, missingCount } }) => {
      const options = { levels, isPartial: missingCount > 0 };
      const code = formatScriptExpression(
        parseExpression(definition!.frozenExpression),
        language,
        findColumn,
        options,
      );
      return language.notation.formatAssignment(language.formatColumn(id), code);
    });
    const note = computed.some(({ column }) => column.levels) ? '. Categories are numbered from 0' : '';
    return lines.length > 0 ? [...formatComment(`Computed columns${note}`), ...lines] : [];
  }

  if (!filter) return computeColumns(false);
  const condition = formatScriptExpression(parseExpression(filter.frozenExpression), language, findColumn, {
    isCondition: true,
  });
  return [
    ...computeColumns(true),
    ...formatComment('The row filter'),
    ...language.keepRows([condition]),
    ...computeColumns(false),
  ];
}
