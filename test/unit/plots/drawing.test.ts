import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { shortenLabels } from '#shared/base/shorten-labels';
import { PlotChart } from '#shared/plots/drawing/plot-chart';
import { SvgContext } from '#shared/plots/drawing/svg-context';
import { themeColors, colorRoles } from '#shared/plots/palette';
import { createPlotTable } from '#shared/plots/plot-table';
import { downsampleIndices } from '#shared/plots/runs';
import { renderPlotSvg } from '#shared/plots/svg';

const createPlot = (layers, overrides = {}) => ({
  title: 'T',
  summary: 'S',
  x: { label: 'x' },
  y: { label: 'y' },
  layers,
  ...overrides,
});
const SETTINGS = { width: 640, height: 300, theme: 'light' };

function drawChart(plot) {
  const context = new SvgContext();
  const plotChart = new PlotChart(context.canvas);
  return { frame: plotChart.draw(plot, SETTINGS), plotChart, chart: plotChart.chart, context };
}

const getTickLabels = (axis, range) =>
  drawChart(createPlot([], { y: { label: '', range, ...axis } })).chart.scales.y.ticks.map(
    ({ label }) => label,
  );

test('ticks are round, and have the digits that distinguish them', () => {
  expect(getTickLabels({}, [-0.21, 0.95])).toEqual(['−0.2', '0', '0.2', '0.4', '0.6', '0.8']);
  const narrow = ['0.75016', '0.75017', '0.75018', '0.75019', '0.7502'];
  expect(getTickLabels({}, [0.750155, 0.750205])).toEqual(narrow);
  expect(getTickLabels({ scale: 'log' }, [0.750155, 0.750205])).toEqual(narrow);
  expect(getTickLabels({}, [0.5e-30, 6.5e-30])).toEqual([1, 2, 3, 4, 5, 6].map((digit) => `${digit}e−30`));
  expect(getTickLabels({}, [0.5e200, 6.5e200])).toEqual([1, 2, 3, 4, 5, 6].map((digit) => `${digit}e200`));
  expect(getTickLabels({ scale: 'log' }, [0.5, 1e300])).toEqual(
    expect.arrayContaining(['1', '10¹⁰⁰', '10²⁰⁰']),
  );
  expect(getTickLabels({}, [0, 700_000])).toContain('400,000');
  expect(getTickLabels({ integer: true }, [0, 2])).toEqual(['0', '1', '2']);
  expect(getTickLabels({ scale: 'log' }, [0.8, 60])).toEqual(['1', '2', '5', '10', '20', '50']);
  expect(getTickLabels({ scale: 'log' }, [1e-9, 2])).toEqual(['10⁻⁸', '10⁻⁶', '10⁻⁴', '10⁻²', '1']);
  expect(getTickLabels({ scale: 'log1p' }, [-0.1, 1200])).toEqual(['0', '1', '10', '100', '1000']);
  expect(getTickLabels({ scale: 'date' }, [19_723, 19_724])).toEqual(['2024-01-01', '2024-01-02']);
});

test.each([
  [{}, 'linear'],
  [{ scale: 'log' }, 'logarithmic'],
  [{ scale: 'log1p' }, 'logarithmic'],
  [{ categories: ['a', 'b', 'c', 'd'] }, 'category'],
])('on the axes %j, unsorted points are elements at the frame’s pixels, in the overlay too', (axis, type) => {
  const layer = { kind: 'points', colorRole: 'data', x: [3, 1, 2.2], y: [1, 3, 2] };
  const plot = createPlot([layer], { x: { label: 'x', ...axis }, y: { label: 'y', ...axis } });
  const { frame, chart } = drawChart(plot);
  const overlay = new PlotChart(new SvgContext().canvas);
  overlay.drawOverlay(plot, SETTINGS, frame);
  const expected = layer.x.map((x, i) =>
    [frame.x.toPixel(x), frame.y.toPixel(layer.y[i])].map((pixel) => expect.closeTo(pixel, 6)),
  );
  for (const drawnChart of [chart, overlay.chart]) {
    expect(drawnChart.scales.x.type).toBe(type);
    expect(drawnChart.getDatasetMeta(0).data.map(({ x, y, skip }) => !skip && [x, y])).toEqual(expected);
  }
});

test('a segment from far outside the frame keeps its slope', () => {
  const line = { kind: 'line', colorRole: 'run0', x: [-1e9, 0.5], y: [-2e9 - 0.5, 0.5] };
  const axis = { label: '', range: [0, 1] };
  const { chart, frame } = drawChart(createPlot([line], { x: axis, y: axis }));
  const [start] = chart.getDatasetMeta(0).data;
  expect(frame.y.toValue(start.y)).toBeCloseTo(2 * frame.x.toValue(start.x) - 0.5, 6);
  expect(frame.y.toValue(start.y)).toBeLessThan(0);
});

test('a chart that is updated in place draws what a new one does', () => {
  const line = { kind: 'line', colorRole: 'run1', label: 'B', x: [0, 1, 2], y: [5, 1, 0], dots: true };
  const bars = { kind: 'bars', colorRole: 'data', x: [1, 2], y: [3, 4] };
  const plot = createPlot([{ ...line, colorRole: 'run0', y: [1, 2, 3] }, bars]);
  const { plotChart, context } = drawChart(createPlot([line, line], { y: { label: 'J', scale: 'log' } }));
  const { length } = String(context);
  plotChart.draw(plot, SETTINGS);
  expect(String(context).slice(length)).toBe(String(drawChart(plot).context));
});

test('new data on the same axes is drawn without a layout, and as a new chart draws it', () => {
  const axis = { label: 'v', range: [0, 10] };
  const createLayers = (x, y) => [
    { kind: 'band', colorRole: 'data', x, low: y, high: x },
    { kind: 'bars', colorRole: 'data', x, y },
    { kind: 'points', colorRole: 'data', label: 'Measured', x, y },
    { kind: 'segments', colorRole: 'run0', x, y, toX: x, toY: x },
    { kind: 'line', colorRole: 'run1', x, y, dots: true },
    { kind: 'marker', colorRole: 'best', x: x[0], y: y[0], text: `at ${x[0]}` },
    {
      kind: 'contours',
      colorRole: 'landscape',
      filled: true,
      contours: [{ text: '', lines: [[...x, ...y]] }],
    },
  ];
  const [first, ...updates] = [
    createLayers([1, 2, 3], [4, 5, 6]),
    createLayers([9, 2, 12, 1, 7], [1, 8, 3, 5, 2]),
    createLayers([5, 4], [2, 3]),
  ].map((layers) => createPlot(layers, { x: axis, y: axis }));
  const { plotChart, chart, context } = drawChart(first);
  const update = vi.spyOn(chart, 'update');
  for (const plot of updates) {
    const { length } = String(context);
    plotChart.draw(plot, SETTINGS);
    expect(String(context).slice(length)).toBe(String(drawChart(plot).context));
  }
  expect(update).not.toHaveBeenCalled();
});

test('vertical segments share one stroke, and other segments have one each, with their dash', () => {
  const getPaths = (layer) => {
    const svg = renderPlotSvg(createPlot([{ colorRole: 'run1', x: [1, 2, 3], y: [1, 2, 3], ...layer }]));
    return svg.match(new RegExp(`<g stroke="${colorRoles.run1.light}".*?</g>`))[0];
  };
  expect(getPaths({ kind: 'segments', toX: [1, 2, 3], toY: [0, 0, 0] }).match(/<path/g)).toHaveLength(1);
  expect(getPaths({ kind: 'segments', toX: [3, 1, 2], toY: [0, 0, 0] }).match(/<path/g)).toHaveLength(3);
  expect(getPaths({ kind: 'line' })).toContain('stroke-width="2.2" stroke-dasharray="8.8 4.4"');
});

test('a tooltip follows its point, and is hidden for a point outside the frame', () => {
  const axis = { label: '', range: [0, 1] };
  const { frame } = drawChart(createPlot([], { x: axis, y: axis }));
  const overlay = new PlotChart(new SvgContext().canvas);
  vi.spyOn(overlay.chart, 'draw').mockReturnValue();
  const drawTooltip = (x) => {
    const plot = createPlot([{ kind: 'marker', colorRole: 'best', x, y: 0.5 }], { x: axis, y: axis });
    overlay.drawOverlay(plot, SETTINGS, frame, ['Row 1', 'x']);
    return overlay.chart.tooltip;
  };
  for (const x of [0.2, 0.7]) expect(drawTooltip(x).caretX).toBeCloseTo(frame.x.toPixel(x), 6);
  expect(drawTooltip(1.02).getActiveElements()).toEqual([]);
});

test('with equal aspect, both axes have the same pixels per unit', () => {
  const line = { kind: 'line', colorRole: 'data', x: [0, 1], y: [0, 50] };
  const { x, y } = drawChart(createPlot([line], { equalAspect: true })).chart.scales;
  expect(x.getPixelForValue(1) - x.getPixelForValue(0)).toBeCloseTo(
    y.getPixelForValue(0) - y.getPixelForValue(1),
    9,
  );
});

test('long labels are shortened in the middle, and stay distinct', async () => {
  expect(shortenLabels(['short', 'blood_pressure_at_visit_1'], 14)).toEqual(['short', 'blood…visit_1']);
  expect(shortenLabels(['measurement_in_millimetres'], 17)).toEqual(['measure…tres']);
  const names = ['arm_1', 'arm_2', 'leg_1', 'leg_2'].map(
    (part) => `length_of_the_${part}_at_the_first_visit`,
  );
  expect(shortenLabels(names, 20)).toEqual(
    ['arm_1', 'arm_2', 'leg_1', 'leg_2'].map((part) => `length…${part}…visit`),
  );
  const parts = fc.array(fc.constantFrom('a', 'b', '_', '😀', 'measurement_'), { maxLength: 30 });
  await fc.assert(
    fc.property(
      fc.uniqueArray(parts.map((list) => list.join(''))),
      fc.integer({ min: 0, max: 30 }),
      (labels, length) => {
        const padded = labels.map((label) => `a_common_long_prefix_${label}_and_a_common_suffix`);
        const shortened = shortenLabels(padded, length);
        expect(new Set(shortened).size).toBe(labels.length);
        expect(shortened.every((label) => label.isWellFormed())).toBe(true);
      },
    ),
  );
});

test('arbitrary doubles give an SVG without NaN', async () => {
  const values = fc.array(fc.double(), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.property(values, values, fc.constantFrom('linear', 'log', 'date'), (x, y, scale) => {
      const layers = [
        { kind: 'line', colorRole: 'run1', x, y, dots: true },
        { kind: 'points', colorRole: 'data', x, y },
        { kind: 'bars', colorRole: 'data', x, y },
        { kind: 'band', colorRole: 'data', x, low: y, high: x },
        { kind: 'segments', colorRole: 'run0', x, y, toX: y, toY: x, arrows: true },
        { kind: 'rule', colorRole: 'guide', y: y[0], slope: x[0], text: 'rule' },
        { kind: 'marker', colorRole: 'best', x: x[1], y: y[1], text: 'marker' },
      ];
      expect(renderPlotSvg(createPlot(layers, { y: { label: 'y', scale } }))).not.toMatch(/NaN|Infinity/);
    }),
  );
});

test('a column name stays text in an SVG', () => {
  const name = '</text><script>"&\u0000';
  const svg = renderPlotSvg(
    createPlot([{ kind: 'line', colorRole: 'data', label: name, x: [0], y: [0] }], {
      title: name,
      note: name,
      x: { label: name },
    }),
  );
  expect(svg).not.toContain('<script');
  expect(svg).not.toContain('\u0000');
  expect(svg).toContain('&#60;/text&#62;&#60;script&#62;&#34;&#38;');
});

test('a plot’s table has one-based row numbers', () => {
  const table = createPlotTable(
    createPlot([{ kind: 'points', colorRole: 'data', label: 'Measured', x: [3], y: [4], rows: [0] }]),
  );
  expect(table).toEqual({ header: ['Series', 'Row', 'x', 'y'], rows: [['Measured', 1, 3, 4]] });
});

test('downsampling preserves a single spike', () => {
  const indices = downsampleIndices(100_000, (index) => +(index === 77_777), 600);
  expect(indices).toContain(77_777);
  expect(indices.length).toBeLessThan(700);
});

test('every colour role has WCAG’s 3:1 against its surface, and no two runs share a dash or a shape', () => {
  const computeLuminance = (hex) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
      const channel = parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
      return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  for (const theme of ['light', 'dark']) {
    for (const [name, tone] of Object.entries(colorRoles)) {
      const ratio = computeLuminance(tone[theme]) / computeLuminance(themeColors[theme].surface);
      expect(Math.max(ratio, 1 / ratio), `${name} in ${theme}`).toBeGreaterThanOrEqual(3);
    }
  }
  const runs = Object.entries(colorRoles).flatMap(([name, tone]) => (name.startsWith('run') ? [tone] : []));
  expect(new Set(runs.map(({ dash }) => dash.join())).size).toBe(8);
  expect(new Set(runs.map(({ shape }) => shape)).size).toBe(8);
});

// `legendBoxes` reads a field that Chart.js does not document, so an upgrade could remove it.
test('each swatch is drawn inside the box that the legend reserves for it', () => {
  const layers = ['First', 'Second'].map((label) => ({
    kind: 'line',
    colorRole: 'best',
    label,
    x: [0, 1],
    y: [0, 1],
  }));
  const { plotChart, context } = drawChart(createPlot(layers));
  const svg = String(context);
  expect(plotChart.legendBoxes).toHaveLength(2);
  plotChart.legendBoxes.forEach(({ left, top, height }, index) => {
    const textLeft = Number(new RegExp(`<text x="([\\d.]+)"[^>]*>${layers[index].label}<`).exec(svg)[1]);
    const swatches = [...svg.matchAll(/stroke-width="[\d.]+"><path d="M([\d.]+) ([\d.]+)L([\d.]+) \2"/g)]
      .map((match) => match.slice(1).map(Number))
      .filter(([start, y, end]) => start >= left && end <= textLeft && y > top && y < top + height);
    expect(swatches).toHaveLength(1);
  });
});
