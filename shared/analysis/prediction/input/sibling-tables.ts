import { formatList } from '../../../base/format';
import type { Source } from '../../../table/data-spec';
import type { ImportMetadata } from '../../../table/import-metadata';

/** Another table in a file that has been read. */
export interface SiblingTable {
  label: string;
  source: Source;
}

const DATA_SET_SUFFIX = /_?(train(ing)?|val(idation)?|cv|test)$/i;

/** With X and y open, these are such sets as Xval and yval, or X_test and y_test, of the same widths. */
function listSiblingVariables({ selected, all }: NonNullable<ImportMetadata['variables']>): string[][] {
  const countColumns = (name: string): number | undefined => {
    const shape = all.find((variable) => variable.name === name);
    return shape && (shape.rows === 1 ? 1 : shape.columns);
  };
  const stems = selected.map((name) => name.replace(DATA_SET_SUFFIX, ''));
  return all
    .filter(({ name }) => name.startsWith(stems[0]) && !selected.includes(name))
    .map(({ name }) => stems.map((stem) => stem + name.slice(stems[0].length)))
    .filter((names) => names.every((name, index) => countColumns(name) === countColumns(selected[index])));
}

/** The other sheets of a spreadsheet, or the validation and test sets in a MATLAB or Octave file. */
export function listSiblingTables({ file, options, sheet, variables }: ImportMetadata): SiblingTable[] {
  // The header and the line range are specific to a sheet.
  const commonOptions = { ...options, header: undefined, skipLines: undefined, lastLine: undefined };
  const sheets = sheet?.all.filter((name) => name !== sheet.selected) ?? [];
  return [
    ...sheets.map((name) => ({
      label: `the sheet “${name}”`,
      source: { file, options: { ...commonOptions, sheet: name } },
    })),
    ...(variables ? listSiblingVariables(variables) : []).map((names) => ({
      label: formatList(names),
      source: { file, options: { missingCodes: options.missingCodes, variables: names } },
    })),
  ];
}
