import type { Command } from 'commander';
import { addDefinitionOptions } from './definitions';
import type { FitFlags } from './fit';
import { collectValues } from './parsers';
import { addValidationOptions } from './statistics';

export interface CompareFlags extends Omit<FitFlags, 'formula' | 'equation'> {
  equation?: string[];
  formula?: string[];
}

/** The options of `fit` that apply to every model alike. */
const SHARED_OPTIONS =
  `--model --link --quasi --ridge --firth --weights --sigma --no-sigma --trials --categorical --reference
  --swap-classes --robust --level --seed`.split(/\s+/);

export function addCompareOptions(command: Command, fitCommand: Command): Command {
  addDefinitionOptions(command.optionsGroup('The columns and rows:'))
    .optionsGroup('The model:')
    .option(
      '--formula <formula>',
      "a model, in R's syntax; once for each (default: a workbook's pinned models)",
      collectValues,
    )
    .option(
      '--equation <equation>',
      'a nonlinear model; once for each, numbered after the formulas',
      collectValues,
    );
  for (const option of fitCommand.options)
    if (SHARED_OPTIONS.includes(option.long!)) command.addOption(option);
  return addValidationOptions(command.optionsGroup('Further statistics:'));
}
