import { describe, expect, test } from 'vitest';
import { collectSmoothingPoints, smoothPoints } from '#shared/analysis/exploration/local-regression';
import { noopContext } from '#shared/base/task-context';
import { mapModelColumns } from '#shared/documents/workspace/column-references';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { createEquationChange } from '#shared/model/equation-model';
import { dot } from '#shared/numeric/vectors';
import { createPlotTable } from '#shared/plots/plot-table';
import { renderPlotSvg } from '#shared/plots/svg';
import { comparisonDataPath } from '../../support/comparison-data';
import { openCsvRequest, simulateCsv } from '../../support/engine/csv-request';
import { openPaths } from '../../support/engine/memory-files';

const opened = openPaths([comparisonDataPath]);

async function runQuery(name, formula, { edits = [], choices = {}, change = {}, ...request } = {}) {
  const data = { ...opened.data, edits };
  const model = createFormulaModel(await getTable(opened.session, data, noopContext), formula, choices);
  return queries[name](opened.session, { data, model: { ...model, ...change }, ...request }, noopContext);
}
const listLines = (plot) => plot.layers.filter(({ kind }) => kind === 'line');
const computeSlope = ({ x, y }) => (y.at(-1) - y[0]) / (x.at(-1) - x[0]);

describe('the fit plot', () => {
  test('has a line for each group, in the colour of its points', async () => {
    const { plot, draggableTheta, editing } = await runQuery('getFitView', 'y ~ site * z', { bands: true });
    const { theta } = await runQuery('getFitSummary', 'y ~ site * z');
    const lines = listLines(plot);
    expect(lines.map(({ label }) => label)).toEqual(['site = east', 'site = west']);
    expect(computeSlope(lines[0])).toBeCloseTo(theta[2], 10);
    expect(computeSlope(lines[1])).toBeCloseTo(theta[2] + theta[3], 10);
    // The first row of the file is in the west.
    const points = plot.layers.find(({ rows }) => rows?.includes(0));
    expect([points.colorRole, points.x[0]]).toEqual([lines[1].colorRole, -0.21]);
    expect(plot.layers.filter(({ kind }) => kind === 'band')).toHaveLength(2);
    expect([draggableTheta, editing]).toEqual([null, null]);
  });

  test('has log axes for logged variables, unless they are switched or points are edited', async () => {
    const getScales = async (formula, request) => {
      const { x, y } = (await runQuery('getFitView', formula, request)).plot;
      return [x.scale, y.scale];
    };
    expect(await getScales('log(y) ~ log(x)')).toEqual(['log', 'log']);
    expect(await getScales('y ~ log10(x)')).toEqual(['log', 'linear']);
    const axisScales = [
      { column: 'x', isLog: false },
      { column: 'y', isLog: true },
      { column: 'z', isLog: true },
    ];
    expect(await getScales('y ~ log(x)', { axisScales })).toEqual(['linear', 'log']);
    // z has negative values.
    expect(await getScales('y ~ z', { axisScales })).toEqual(['linear', 'log']);
    expect(await getScales('log(y) ~ log(x)', { window: { x: [-1, 10], y: [0, 20] } })).toEqual([
      'linear',
      'linear',
    ]);
  });

  test('traces a boundary on a log axis where the probability is one half', async () => {
    const { plot } = await runQuery('getFitView', 'cured ~ log(x) + z');
    const { theta } = await runQuery('getFitSummary', 'cured ~ log(x) + z');
    const [ring] = plot.layers.at(-1).contours[0].lines;
    const isWithin = (value, [low, high]) => value > low && value < high;
    const etas = [...ring.keys()]
      .filter((i) => i % 2 === 0 && isWithin(ring[i], plot.x.range) && isWithin(ring[i + 1], plot.y.range))
      .map((i) => Math.abs(theta[0] + theta[1] * Math.log(ring[i]) + theta[2] * ring[i + 1]));
    expect(etas.length).toBeGreaterThan(20);
    expect(Math.max(...etas)).toBeLessThan(1e-6);
  });

  test('bins many rows evenly along a log axis', async () => {
    const csv = simulateCsv('x,y', 20_000, (drawNoise) => [10 ** (3 * drawNoise()), drawNoise()]);
    const { session, request } = await openCsvRequest(csv, {
      predictors: [{ column: 'x', transform: 'log' }],
    });
    const [{ opacities, x }] = (await queries.getFitView(session, request, noopContext)).plot.layers;
    expect(opacities.filter(Boolean).length / opacities.length).toBeGreaterThan(0.6);
    expect(x.map((end) => Math.round(Math.log10(end)))).toEqual([-3, 3]);
  });
});

describe('effects', () => {
  test('state what is held, and share the range of y', async () => {
    const { plots } = await runQuery('getEffectPlots', 'y ~ x + group + treated');
    expect(plots[0].note).toBe('Held at group=a and treated=0.');
    expect(plots[2].x.categories).toEqual(['0', '1']);
    expect(plots[1].y.range).toEqual(plots[0].y.range);
  });

  test('of many predictors state the held values once, and in an exported image', async () => {
    const { plots, guide } = await runQuery('getEffectPlots', 'y ~ x + group + site + treated');
    expect(guide).toContain('group=a, site=east and treated=0.');
    expect(plots[0].note).toBeUndefined();
    expect(renderPlotSvg(plots[0], { width: 720, height: 480, standalone: true })).toContain(
      'Held at group=a',
    );
  });

  test('of an equation follow its curve, and its added variables have the slopes θ', async () => {
    const csv = simulateCsv('x,z,y', 40, (drawNoise, i) => [
      i / 10,
      i % 3,
      5 * Math.exp(-0.07 * i) + (i % 3) + drawNoise() / 9,
    ]);
    const { session, request } = await openCsvRequest(csv);
    const table = await getTable(session, request.data, noopContext);
    const model = {
      ...request.model,
      ...createEquationChange({ text: 'y = a * exp(-k * x) + b * z', parameters: [] }, table.columns),
    };
    const runEquationQuery = (name, effects) =>
      queries[name](session, { ...request, model, effects }, noopContext);
    const { theta } = await runEquationQuery('getFitSummary');
    const [{ x, y }] = listLines((await runEquationQuery('getEffectPlots')).plots[0]);
    expect(y[50]).toBeCloseTo(theta[0] * Math.exp(-theta[1] * x[50]) + theta[2] * 0.975, 8);
    const { plots } = await runEquationQuery('getEffectPlots', 'added-variables');
    const slopes = plots.map(({ layers: [points] }) => dot(points.x, points.y) / dot(points.x, points.x));
    expect(slopes).toEqual(theta.map((value) => expect.closeTo(value, 6)));
  });

  test('move a computed column with the column that it reads', async () => {
    const edits = [{ kind: 'compute', column: 'square', expression: 'x^2' }];
    const computed = await runQuery('getEffectPlots', 'y ~ x + square', { edits });
    const direct = await runQuery('getEffectPlots', 'y ~ x + I(x^2)');
    expect(computed.plots).toHaveLength(1);
    listLines(direct.plots[0])[0].y.forEach((y, i) =>
      expect(listLines(computed.plots[0])[0].y[i]).toBeCloseTo(y, 10),
    );
  });

  test('are not drawn for a predictor that another determines', async () => {
    const { plots } = await runQuery('getEffectPlots', 'y ~ x + z + twice');
    expect(plots.map(({ layers }) => layers.length > 0)).toEqual([false, true, false]);
  });

  test('appear in the report, unless the fit plot shows the only one', async () => {
    expect(await runQuery('generateReport', 'y ~ x + site')).toMatch(
      /<h2>Effects<\/h2>[^]*Held at site=east\./,
    );
    expect(await runQuery('generateReport', 'y ~ x')).not.toContain('<h2>Effects');
  });

  test('come in pages', async () => {
    const { plots, page, pageLabels } = await runQuery('getEffectPlots', 'y ~ x + z + n1', {
      pageSize: 2,
      page: 9,
    });
    expect([plots.length, page, pageLabels]).toEqual([1, 1, ['x … z', 'n1']]);
  });

  test.each([
    ['y ~ 1', {}, 0],
    ['y ~ 0 + group + poly(x, 2)', {}, 5],
    ['y ~ x + z', { change: { ridge: 1 } }, 0],
    ['y ~ x + z', { change: { lasso: 5 } }, 0],
    ['y ~ x + z', { choices: { family: 'huber' } }, 2],
    ['y ~ x + site', { choices: { family: 'gamma' } }, 2],
    ['1/y ~ cut(x, 3) + z', {}, 3],
    ['count ~ x + offset(log(w))', { choices: { family: 'poisson' } }, 1],
    ['cbind(count, w) ~ x + site', {}, 2],
    ['grade ~ x + site', { choices: { family: 'ordinal' } }, 0],
    ['grade ~ x + site', { choices: { family: 'one-vs-all' } }, 0],
  ])('can be drawn for %s %j', async (formula, request, addedCount) => {
    for (const effects of ['effects', 'added-variables', 'residuals']) {
      const { plots, guide } = await runQuery('getEffectPlots', formula, { ...request, effects });
      if (effects === 'added-variables') expect(plots).toHaveLength(addedCount);
      else expect(plots.length > 0).toBe(formula !== 'y ~ 1');
      expect(JSON.stringify([guide, plots.map(({ summary, note }) => summary + (note ?? ''))])).not.toMatch(
        /NaN|undefined|–/,
      );
    }
  });
});

describe('exploration', () => {
  test('uses the filtered rows, and tabulates a matrix in the units of the data', async () => {
    const edits = [{ kind: 'filter', expression: 'site == "west"' }];
    const { plots, rowCount } = await runQuery('getExploration', 'y ~ log(x)', {
      edits,
      columns: ['y', 'x'],
      group: null,
    });
    const { rows } = createPlotTable(plots[0]);
    expect(rows.filter((row) => row[1] !== null)).toHaveLength(rowCount);
    expect(rowCount).toBeLessThan(120);
    expect(rows.find((row) => row[1] === 1).slice(2)).toEqual([3.03, 8.952]);
    expect(renderPlotSvg(plots[0], { width: 400, height: 400 })).not.toContain('NaN');
  });

  test.each(['x,y\n1,5\n', 'x,y,g\n1,5,a\n1,,a\n1,,b\n', 'x,z,y\n1,,2\n2,,3\n,4,4\n'])(
    'survives degenerate data: %j',
    async (csv) => {
      const { session, request } = await openCsvRequest(csv);
      for (const section of ['scatterplots', 'correlations', 'box-plots', 'cross-tabulation']) {
        const { plots } = await queries.getExploration(session, { ...request, section }, noopContext);
        for (const plot of plots)
          expect(plot.summary + renderPlotSvg(plot, { width: 400, height: 400 })).not.toMatch(
            /NaN|undefined/,
          );
      }
    },
  );

  test('settings follow a renamed column', () => {
    const exploration = { columns: ['a', 'b'], group: 'a', axisScales: [{ column: 'a', isLog: true }] };
    const references = { model: { response: 'b', predictors: [] }, exploration };
    expect(mapModelColumns(references, (name) => name.replace('a', 'c')).exploration).toEqual({
      columns: ['c', 'b'],
      group: 'c',
      axisScales: [{ column: 'c', isLog: true }],
    });
  });

  test('a smoother of binned rows reproduces a quadratic', async () => {
    const getX = (index) => ((index * 7919) % 50_000) / 50_000;
    const points = await collectSmoothingPoints(50_000, getX, (index) => getX(index) ** 2, noopContext);
    const xs = [0, 0.3, 1];
    smoothPoints(points, 0.3, xs).forEach((y, i) => expect(y).toBeCloseTo(xs[i] ** 2, 6));
  });
});
