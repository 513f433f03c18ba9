/** What --anova, --contrast and --effects add to a fit. */
import {
  createContrastTable,
  createMarginalEffectTable,
  createTermTestTable,
} from '#shared/documents/tables/hypotheses';
import {
  checkContrast,
  getContrasts,
  getMarginalEffects,
  getTermTests,
} from '#shared/engine/queries/statistics/hypotheses';
import type { ModelRequest } from '#shared/engine/requests';
import { context, session } from '../engine';
import type { StatisticsFlags } from '../options/statistics';
import { formatResultTable } from '../terminal/result-table';
import type { Assessment } from './assessment';

export async function assessHypotheses(
  { data, model }: ModelRequest,
  flags: StatisticsFlags,
): Promise<Assessment[]> {
  const { anova, contrast: contrasts, effects, robust, level: confidenceLevel } = flags;
  const request = { data, model, robust, confidenceLevel };
  const assessments: Assessment[] = [];
  if (anova) {
    const result = await getTermTests(session, { data, model, robust }, context);
    const termTests = result.tests.map(({ name, df, statistic, pValue }) => ({
      name,
      df,
      statistic,
      pValue,
    }));
    assessments.push({
      json: { termTests },
      text: formatResultTable(createTermTestTable(result, model, robust)),
    });
  }
  if (contrasts) {
    for (const contrast of contrasts) await checkContrast(session, { data, model, contrast }, context);
    const result = await getContrasts(session, { ...request, contrasts }, context);
    assessments.push({
      json: { contrasts: result.rows },
      text: formatResultTable(createContrastTable(result, model)),
    });
  }
  if (effects) {
    const result = await getMarginalEffects(session, request, context);
    assessments.push({
      json: { marginalEffects: result.rows },
      text: formatResultTable(createMarginalEffectTable(result, model)),
    });
  }
  return assessments;
}
