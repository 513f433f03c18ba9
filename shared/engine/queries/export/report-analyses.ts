import { getInferenceSettings } from '../../../analysis/statistics-settings';
import { ignoreInputError } from '../../../base/ignore-input-error';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import {
  createScoreTable,
  createSelectionTable,
  listComparisonTables,
} from '../../../documents/tables/comparison';
import {
  createContrastTable,
  createMarginalEffectTable,
  createTermTestTable,
} from '../../../documents/tables/hypotheses';
import { createCrudeTable, createDescriptiveTable } from '../../../documents/tables/paper';
import type { ResultTable } from '../../../documents/tables/result-table';
import { listComparedModels } from '../../../documents/workspace/pinned-models';
import type { Workspace } from '../../../documents/workspace/workspace';
import { isLeastSquares } from '../../../families/registry';
import { hasProducts } from '../../../formula/terms';
import type { ModelRequest } from '../../requests';
import { getDesign } from '../../results/fit';
import type { Session } from '../../session';
import { getComparedValidation, getComparison, getSelection } from '../statistics/comparison';
import { getContrasts, getMarginalEffects, getTermTests } from '../statistics/hypotheses';
import { getCrudeEstimates, getDescriptiveStatistics } from '../statistics/paper-tables';
import { getValidation } from '../statistics/validation';
import { listParameterTables } from './report-parameters';

export interface AnalysisRequest
  extends ModelRequest, Partial<Pick<Workspace, 'statistics' | 'comparison' | 'testSources'>> {
  /** Includes the tests of the terms, and the marginal effects, whatever they cost. */
  termTests?: boolean;
  marginalEffects?: boolean;
}

/** The limit on rows × parameters², up to which the tables that refit for each term are included unasked. */
const MAX_UNREQUESTED_SIZE = 1e7;

/** The report's further tables. One that the user set up, and that fails, is replaced by its error. */
export async function listAnalysisTables(
  session: Session,
  request: AnalysisRequest,
  context: TaskContext,
): Promise<ResultTable[]> {
  const { data, model, statistics = {}, comparison = {}, testSources } = request;
  const { contrasts = [], selection } = comparison;
  const { robust, confidenceLevel } = getInferenceSettings(statistics);
  const estimateRequest = { data, model, robust, confidenceLevel };
  const { recipe, table, rowCount } = await getDesign(session, { data, model }, context);
  const tables: ResultTable[] = [];
  async function addTables(
    title: string,
    isRequested: unknown,
    create: () => Promise<ResultTable | ResultTable[]>,
  ): Promise<void> {
    try {
      tables.push(...[await create()].flat());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (isRequested) tables.push({ title, header: [], rows: [], notes: [error.message] });
    }
  }

  if (statistics.reportsPaperTables) {
    const { usesMedians } = statistics;
    await addTables('Descriptive table', true, async () =>
      createDescriptiveTable(
        await getDescriptiveStatistics(session, { data, model, usesMedians }, context),
        model,
      ),
    );
    await addTables('Crude and adjusted estimates', !model.equation, async () =>
      createCrudeTable(
        await getCrudeEstimates(session, { data, model, ...getInferenceSettings(statistics) }, context),
        model,
      ),
    );
  }

  const isSmall =
    rowCount * (recipe.terms.length * (recipe.classLevels?.length ?? 1)) ** 2 <= MAX_UNREQUESTED_SIZE;
  if (model.equation)
    await addTables('Parameters', true, () =>
      listParameterTables(
        session,
        { ...estimateRequest, quantities: statistics.quantities },
        isSmall,
        context,
      ),
    );
  const hasCurvedTerms = hasProducts(recipe.terms) || recipe.derivedVariables !== undefined;
  const hasWideTerms = new Set(recipe.terms.map(({ group }) => group)).size < recipe.terms.length;
  // Otherwise each would repeat the table of coefficients.
  if (request.termTests || (isSmall && (hasCurvedTerms || hasWideTerms || recipe.classLevels)))
    await addTables('Tests of the terms', request.termTests, async () =>
      createTermTestTable(await getTermTests(session, { data, model, robust }, context), model, robust),
    );
  if (
    request.marginalEffects ||
    (isSmall && recipe.variables.length > 0 && (hasCurvedTerms || !isLeastSquares(model)))
  )
    await addTables('Average marginal effects', request.marginalEffects, async () =>
      createMarginalEffectTable(await getMarginalEffects(session, estimateRequest, context), model),
    );
  if (contrasts.length > 0)
    await addTables('Contrasts', true, async () =>
      createContrastTable(await getContrasts(session, { ...estimateRequest, contrasts }, context), model),
    );

  const { validation } = statistics;
  const validate = (title: string, settings: typeof validation): Promise<void> =>
    addTables(title, true, async () =>
      createScoreTable(
        await getValidation(session, { data, model, testSources, validation: settings }, context),
        title,
      ),
    );
  if (validation && validation.method !== 'test-set') await validate('Validation', validation);
  if (testSources ?? table.testSet) await validate('The test set', { method: 'test-set' });

  const models = listComparedModels({ model, comparison });
  if (models.length > 1)
    await addTables('The models side by side', true, async () =>
      listComparisonTables(
        await getComparison(session, { data, models, robust }, context),
        await ignoreInputError(
          getComparedValidation(session, { data, models, robust, testSources, validation }, context),
        ),
      ),
    );
  if (selection)
    await addTables('Selection of terms', true, async () =>
      createSelectionTable(await getSelection(session, { data, ...selection }, context)),
    );
  return tables;
}
