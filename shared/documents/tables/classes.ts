/** The tables of a model of several classes, as unformatted cells. */

import type { ClassConfusion } from '../../analysis/classes/class-confusion';
import type { ProportionalOddsCheck } from '../../analysis/classes/proportional-odds';
import type { ExportedTable } from './formats';

export const createClassConfusionTable = ({ counts, classes }: ClassConfusion): ExportedTable => ({
  header: ['Outcome', ...classes.map(({ name }) => `Predicted ${name}`)],
  rows: classes.map(({ name }, k) => [`Actually ${name}`, ...counts[k]]),
});

export const createClassScoreTable = ({ classes }: ClassConfusion): ExportedTable => ({
  header: ['Class', 'Precision', 'Sensitivity', 'AUC'],
  rows: classes.map(({ name, precision, sensitivity, roc }) => [
    name,
    precision,
    sensitivity,
    roc?.area ?? null,
  ]),
});

export const createProportionalOddsTable = ({ tests }: ProportionalOddsCheck): ExportedTable => ({
  header: ['Term', 'χ²', 'df', 'p'],
  rows: tests.map(({ label, statistic, df, pValue }) => [label, statistic, df, pValue]),
});
