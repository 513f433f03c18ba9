import { formatNumber } from '#shared/base/format';
import { buildCoefficientColumns } from '#shared/documents/tables/coefficients';
import { describeModel, describeRows, describeRun } from '#shared/documents/report/describe-fit';
import { formatEquation } from '#shared/estimators/fitted-model/equation';
import type { ModelSpec } from '#shared/model/model-spec';
import { getQualifiedName } from '#shared/model/parameter-layout';
import { alignWithTerms, type FitResult } from './result';
import {
  joinBlocks,
  formatLabelledLines,
  formatParagraph,
  replaceMinusSign,
  type TerminalColumn,
  formatTextTable,
} from '../terminal/layout';
import { formatNoticesText } from '../terminal/notices';

const THETA_DIGITS = 9;
const MAX_EQUATION_TERMS = 12;

/** The θ of the result, which may be a run's, replaces the estimates. */
function formatCoefficients(result: FitResult): string {
  const { best, run, status, scaledTheta } = result;
  const isUnconverged =
    run !== null && (status !== 'converged' || run.isAtOtherMinimum) && best.status === 'converged';
  const formatTheta = (values: number[] | null, digits = THETA_DIGITS): string[] =>
    values ? alignWithTerms(result, values).map((value) => formatNumber(value, digits)) : [];
  const numericColumns: [string, string[]][] = [
    [status === 'converged' ? 'Estimate' : 'θ', formatTheta(result.theta)],
    ['Scaled θ', formatTheta(scaledTheta)],
    ['Gradient', formatTheta(status === 'converged' ? null : result.gradient, 6)],
    ['Best fit', formatTheta(isUnconverged ? best.theta : null)],
    ...buildCoefficientColumns(result.inference, THETA_DIGITS, 5)
      .filter(({ key }) => key !== 'estimate' && key !== 'ratioInterval')
      .flatMap(({ series }) => series.map(({ heading, texts }): [string, string[]] => [heading, texts])),
  ];
  const hasLimits = result.inference.terms.some(({ standardError }) => standardError !== null);
  const names = result.inference.terms.map(
    (term) =>
      getQualifiedName(term) +
      (term.estimate === null ? ' (redundant)' : term.diverges && hasLimits ? ' (not finite)' : ''),
  );
  return formatTextTable([
    { heading: 'Term', align: 'left', cells: names },
    ...numericColumns
      .filter(([, cells]) => cells.some((cell) => cell !== formatNumber(null)))
      .map(([heading, cells]): TerminalColumn => ({
        heading,
        align: 'point',
        cells: cells.map(replaceMinusSign),
      })),
  ]);
}

export function formatFitText(result: FitResult, dataName: string, model: ModelSpec): string {
  const { best, run, inference } = result;
  const measures = inference.measures.map(({ label, value }): [string, string] => [
    label,
    replaceMinusSign(value),
  ]);
  const equation = formatEquation({ ...best, spec: model }, result.theta, {
    maxTermCount: MAX_EQUATION_TERMS,
  });
  return joinBlocks(
    formatLabelledLines([
      ['Data', `${dataName}: ${describeRows(best)}`],
      ['Model', describeModel(model)],
      [
        'Solver',
        run
          ? `${describeRun(run)}. ${run.outcome}`
          : best.status === 'separated'
            ? 'None can converge: there is no best fit'
            : model.equation
              ? 'The best fit found'
              : 'The best fit',
      ],
    ]),
    result.status !== 'diverged' && formatParagraph(equation),
    formatCoefficients(result),
    formatLabelledLines([['Cost J', replaceMinusSign(formatNumber(result.cost, 8))], ...measures]),
    ...result.assessments.map(({ text }) => text),
    formatNoticesText(result.notices) + (inference.caveat ? formatParagraph(inference.caveat, 'Note: ') : ''),
  );
}
