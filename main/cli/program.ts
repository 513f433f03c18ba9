import { Command } from 'commander';
import { description, version } from '../../package.json';
import { openData, openInput } from './engine';
import { addCheckOptions } from './options/check';
import { addCompareOptions } from './options/compare';
import { addFitOptions } from './options/fit';
import { addImportOptions } from './options/import';
import { createLevelOption } from './options/statistics';
import { sanitiseLines } from './terminal/sanitise';
import { addEquationOptions } from './options/equation';

const EXAMPLES = `
Examples:
  slopewise fit heightx.dat heighty.dat
  slopewise fit heightx.dat heighty.dat --solver gradient --alpha 0.007 --iterations 1500 --no-scale
  slopewise fit penguins.csv --y sex --save sex.json
  slopewise predict sex.json penguins.csv > predictions.csv

Exit status: 0 for a result, 1 for an error, 2 for a diverged or separated fit.`;

const addJsonOption = (command: Command): Command =>
  command.optionsGroup('Options:').option('--json', 'print JSON, at full precision');

const addDataArguments = (command: Command): Command =>
  addJsonOption(command)
    .argument('<FILE>', 'a text table, an .xlsx, .ods, .sav, .dta or .mat file, or a workbook')
    .argument('[YFILE]', 'the response, where it has a file of its own')
    .option('--student <ID>', "with a lesson's workbook: the data that this student has at the first step");

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('slopewise')
    .description(`${description}.`)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(sanitiseLines(text.replace(/^error/, 'Error'))) })
    .showHelpAfterError('For the options, add --help.')
    .addHelpText('after', EXAMPLES);

  addImportOptions(addDataArguments(program.command('inspect')))
    .description('say how a file is read: its columns, types, rows and notices')
    .action(async (_file, _yFile, flags, { args }) => {
      const { data } = await openInput(args, flags);
      await (await import('./commands/inspect')).runInspectCommand(data, flags);
    });

  const fitCommand = addImportOptions(
    addEquationOptions(addFitOptions(addDataArguments(program.command('fit')))),
  )
    .description('fit a regression model, and print its coefficients')
    .action(async (_file, _yFile, flags, { args }) => {
      const input = await openInput(args, flags);
      await (await import('./commands/fit')).runFitCommand(input, flags);
    });

  addImportOptions(addCompareOptions(addDataArguments(program.command('compare')), fitCommand))
    .description('fit several models to their common rows, and test those that are nested')
    .action(async (_file, _yFile, flags, { args }) => {
      const input = await openInput(args, flags);
      await (await import('./commands/compare')).runCompareCommand(input, flags);
    });

  addImportOptions(addJsonOption(program.command('predict')).addOption(createLevelOption()))
    .description("print CSV: the file's columns, and a saved model's predictions")
    .option('--solve-for <column>', 'FILE holds responses: find the value of this predictor for each')
    .argument('<MODEL>', 'written by `slopewise fit --save`, or by the app')
    .argument('<FILE>', 'the cases to predict for')
    .action(async (model, file, flags) => {
      const data = await openData(file, flags);
      await (await import('./commands/predict')).runPredictCommand(model, data, flags);
    });

  addImportOptions(addCheckOptions(addDataArguments(program.command('check')), fitCommand))
    .description("check the θ that each student's gradient descent gave, and name their mistakes")
    .action(async (_file, _yFile, flags, { args }) => {
      const input = await openInput(args, flags);
      await (await import('./commands/check')).runCheckCommand(input, flags);
    });

  addJsonOption(program.command('grade'))
    .description("mark the submissions to an assignment, and print CSV: each student's marks")
    .argument('<ASSIGNMENT>', 'your own workbook, which holds the key and any marks that you gave by hand')
    .argument('<DIRECTORY...>', 'directories, zip files or submissions')
    .option('--feedback <directory>', 'write a feedback page for each student there')
    .option('--accept-outdated', 'also mark the submissions to earlier versions of the assignment')
    .action(async (assignment, paths, flags) =>
      (await import('./commands/grade')).runGradeCommand(assignment, paths, flags),
    );

  program
    .command('web')
    .description('write the one-file edition of the app, and open it in a browser')
    .argument('[FILE.html]', 'where to write it (default: slopewise.html)')
    .option('--no-open', 'only write it')
    .action(async (file, flags) => (await import('./commands/web')).runWebCommand(file, flags));

  return program;
}
