/** The figures of the Statistics view for a model of several classes. */

import type { ClassConfusion } from '../../analysis/classes/class-confusion';
import { computeClassInfluence } from '../../analysis/classes/class-diagnostics';
import type { ProportionalOddsCheck } from '../../analysis/classes/proportional-odds';
import { findLargestIndices, type RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import { formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { readClasses } from '../../estimators/fitted-model/evaluate-classes';
import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import { getClassColorRole } from '../palette';
import type { Layer } from '../plot';
import { createScatter } from '../scatter';
import { createProportionAxis } from '../statistics/classification-plots';
import { formatRowName, getTableRow, type Figure } from '../statistics/figure';
import { createCooksDistanceFigure } from '../statistics/influence-plots';
import { listClassStyles } from './class-styles';

const MAX_PLOTTED_TERMS = 8;

export function createClassRocFigure({ classes }: ClassConfusion): Figure {
  const styles = listClassStyles(classes.map(({ name }) => name));
  const areas = classes.flatMap(({ roc }) => roc?.area ?? []);
  const curves = classes.flatMap(({ roc }, k): Layer[] =>
    roc ? [{ ...styles[k], kind: 'line', x: roc.falsePositiveRates, y: roc.truePositiveRates }] : [],
  );
  return {
    plot: {
      title: 'ROC curves',
      summary: `Each class against the rest. The mean area under the curves is ${formatNumber(areas.reduce((a, b) => a + b, 0) / areas.length)}.`,
      x: createProportionAxis('False positive rate'),
      y: createProportionAxis('True positive rate'),
      layers: [{ kind: 'rule', colorRole: 'guide', y: 0, slope: 1 }, ...curves],
    },
    guide:
      'Each should bow towards the top left corner. A class whose curve is near the dashed line is told from the rest no better than by guessing.',
  };
}

export function createClassCalibrationFigure({ classes }: ClassConfusion): Figure {
  const styles = listClassStyles(classes.map(({ name }) => name));
  const differences = classes.flatMap(({ calibration }) =>
    calibration.map(({ predicted, observed }) => Math.abs(predicted - observed)),
  );
  const curves = classes.map(({ calibration }, k): Layer => ({
    ...styles[k],
    kind: 'line',
    dots: true,
    x: calibration.map(({ predicted }) => predicted),
    y: calibration.map(({ observed }) => observed),
  }));
  return {
    plot: {
      title: 'Calibration',
      summary: `In groups of rows, a class’s observed share differs from the predicted by at most ${formatNumber(Math.max(...differences), 2)}.`,
      x: createProportionAxis('Mean predicted probability'),
      y: createProportionAxis('Observed share'),
      layers: [{ kind: 'rule', colorRole: 'guide', y: 0, slope: 1 }, ...curves],
    },
    guide:
      'Each should follow the dashed line: of the rows that give a class a probability of 0.7, about 70% should be in it. Small groups scatter around it by chance.',
  };
}

export function createProportionalOddsFigure(
  { recipe, scaling }: Design,
  { splitSlopes, verdict }: ProportionalOddsCheck,
): Figure {
  const parameters = listParameters(recipe);
  const lines = splitSlopes[0].map((_, j) => {
    const y = splitSlopes.map((slopes) => slopes[j] * scaling.scales[j + 1]);
    return { label: parameters[j].label, y, spread: Math.max(...y) - Math.min(...y) };
  });
  const plotted = lines.toSorted((a, b) => b.spread - a.spread).slice(0, MAX_PLOTTED_TERMS);
  return {
    plot: {
      title: 'Proportional odds',
      summary: verdict,
      x: { label: 'Threshold', categories: parameters.slice(lines.length).map(({ label }) => label) },
      y: { label: 'Log odds per standard deviation' },
      layers: [
        { kind: 'rule', colorRole: 'guide', y: 0 },
        ...plotted.map(({ label, y }, j): Layer => ({
          kind: 'line',
          colorRole: getClassColorRole(j),
          label,
          dots: true,
          x: [...y.keys()],
          y,
        })),
      ],
    },
    guide:
      'Each line should be about level. It shows a term’s slope in a logistic model of each threshold alone, and the ordinal model gives them all one slope.',
  };
}

export async function createClassDiagnosticFigures(
  design: Design,
  fit: BestFit,
  { rows, standardised, fitted }: RowDiagnostics,
  context: TaskContext,
): Promise<{ figures: Figure[]; caveat: string | null }> {
  const { classes } = readClasses(design.recipe, design.table, rows);
  const getRow = (index: number): number => getTableRow(rows, index);
  const { layers, note } = await createScatter(
    {
      count: classes.length,
      styles: listClassStyles(design.recipe.classLevels!),
      getRow,
      getX: (index) => getRow(index) + 1,
      getY: (index) => standardised![index],
      getStyleIndex: (index) => classes[index],
    },
    context,
  );
  const [worst] = findLargestIndices(standardised!, 1);
  const summary = `The largest is in ${formatRowName(rows, worst)}, whose own class has a probability of ${formatNumber(fitted[worst], 3)}.`;
  const misfit: Figure = {
    plot: {
      title: 'Deviance residuals',
      summary,
      note,
      x: { label: 'Row', integer: true },
      y: { label: 'Deviance residual' },
      layers,
    },
    guide:
      'How surprised the model is by each row’s class. A point far above the rest may be mislabelled, and a class that is high throughout is one that the predictors do not find.',
  };
  const cooksDistance = await computeClassInfluence(design, fit, context);
  if (!cooksDistance) {
    const reason = fit.standardErrors
      ? 'would take too long for a model of this size'
      : 'rests on classical errors, which this fit does not have';
    return { figures: [misfit], caveat: `Cook’s distance ${reason}.` };
  }
  const { plot, guide } = createCooksDistanceFigure({ cooksDistance }, rows);
  return {
    figures: [misfit, { plot, guide: `${guide} With several classes it is a first-order estimate.` }],
    caveat: null,
  };
}
