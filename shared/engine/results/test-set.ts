import { predictTable } from '../../analysis/prediction/predict-table';
import { selectScoredRows } from '../../analysis/prediction/score';
import type { ValidationSettings } from '../../analysis/statistics-settings';
import { defaultValidation, type TestSet, type ValidationPlan } from '../../analysis/validation/splits';
import { formatCount, formatList, formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { matchColumn } from '../../design/columns';
import { addStoredColumns, storeColumns } from '../../table/computed/stored-columns';
import type { Source } from '../../table/data-spec';
import type { ModelRequest } from '../requests';
import type { Session } from '../session';
import { getPortableModel, getPredictions, readAsNumbers } from './prediction';
import { type CachedQuery, createBestFitQuery } from './statistics';

export interface TestSetRequest extends ModelRequest {
  /** They take precedence over the rows that the table holds out. */
  testSources?: Source[];
}

export interface ValidationRequest extends TestSetRequest {
  validation?: ValidationSettings;
}

/** "test.csv", or "Xval and yval in ex5data1.mat". */
function describeTestSources(sources: Source[]): string {
  const { sheet, variables } = sources[0].options;
  const part = sheet ?? (variables && formatList(variables));
  return (part ? `${part} in ` : '') + sources.map(({ file }) => file.name).join(' + ');
}

/** Null where there is no test set. Throws where it has no row that the model can be scored on. */
export const getTestSet: CachedQuery<TestSetRequest, TestSet | null> = createBestFitQuery(
  2,
  async ({ table }, { recipe }, context, { data, model, testSources: cases }, session) => {
    if (!cases && !table.testSet) return null;
    const source = { data, model };
    const name = cases ? describeTestSources(cases) : `where ${table.testSet!.expression}`;
    const createError = (cause: string): InputError =>
      new InputError('bad-test-set', `The test set, ${name}, ${cause}`);
    const predictions = cases
      ? await getPredictions(session, { source, cases }, context).catch((error: unknown) => {
          // The fixes of an import error would change the options of the training data.
          throw error instanceof InputError ? createError(`cannot be used. ${error.message}`) : error;
        })
      : await predictTable(
          await getPortableModel(session, source, context),
          { ...table, filter: { ...table.filter!, rows: table.testSet!.rows } },
          context,
        );
    const scored = await selectScoredRows(
      predictions,
      (indices) => readAsNumbers(session, predictions.model, cases!, indices, context),
      context,
    );
    if (!scored) throw createError(`has no column ${model.response} to score the predictions against.`);
    const notices = [...(cases ? predictions.notices : []), ...scored.notices];
    const unpredicted = cases ? [] : [...table.testSet!.rows.filter((row) => predictions.isUnusable(row))];
    const notes = [
      ...notices.filter(({ code }) => code !== 'outside-range').map(({ message }) => message),
      ...unpredicted
        .slice(0, 1)
        .map(
          (row) =>
            `${formatQuantity(unpredicted.length, 'test row has', 'test rows have')} no prediction: in row ${formatCount(row + 1)}, ${predictions.getNote(row)}.`,
        ),
    ];
    if (scored.rows.length === 0)
      throw createError(['has no row that the model can be scored on.', ...notes].join(' '));
    // `scored.table` has the file's columns, whereas a fit reads each computed predictor by its name.
    const computedColumns = storeColumns(
      table,
      recipe.variables.map(({ column }) => column),
    );
    return {
      name,
      table: addStoredColumns(scored.table, computedColumns, matchColumn),
      rows: scored.rows,
      notes,
    };
  },
);

export async function getValidationPlan(
  session: Session,
  { data, model, testSources, validation }: ValidationRequest,
  context: TaskContext,
): Promise<ValidationPlan> {
  const plan = { ...defaultValidation, ...validation };
  if (plan.method !== 'test-set') return plan;
  const testSet = await getTestSet(session, { data, model, testSources }, context);
  if (!testSet)
    throw new InputError(
      'no-test-set',
      'There is no test set yet. Choose one, or another method of validation.',
    );
  return { ...plan, testSet };
}
