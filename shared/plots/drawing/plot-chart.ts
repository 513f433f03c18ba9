/** The Chart.js chart of a `Plot`. The window, PNG and SVG export and the report all draw with it. */
import { BasicPlatform, Chart, type ChartItem, type Plugin } from 'chart.js';
import { shortenLabels } from '../../base/shorten-labels';
import { themeColors, type PlotTheme } from '../palette';
import type { Layer, Plot } from '../plot';
import { createDatasets, type Dataset, omitGeometry } from './datasets';
import { type Area, computeRanges, createFrame, type Frame } from './frame';
import { listLegendEntries } from './legend';
import { createHiddenScale, createScale } from './scales';
import { setUpChartJs } from './setup';
import { countCharacters, drawCaption, drawMark, drawSwatch, type MarkStyle } from './styles';

export interface ChartSettings {
  width: number;
  height: number;
  theme: PlotTheme;
  pixelRatio?: number;
  /** An exported image, with its own background, title and note. */
  standalone?: boolean;
}

const MAX_LAYOUT_PASSES = 3;

setUpChartJs();

function createTitles(
  { title, exportNote, note = exportNote }: Plot,
  { width, theme }: ChartSettings,
): object {
  const [text] = shortenLabels([title], countCharacters(width - 32, 14));
  const lines = note?.match(new RegExp(`\\S.{0,${countCharacters(width - 32)}}(?= |$)|\\S+`, 'gu'));
  return {
    title: { display: true, text, color: themeColors[theme].text },
    subtitle: { display: !!lines, text: lines, color: themeColors[theme].mutedText },
  };
}

export class PlotChart {
  readonly chart: Chart;
  private frame?: Frame;
  private settings!: ChartSettings;
  private legend: Layer[] = [];
  /** Identifies the options and styles of the last full update. */
  private optionsKey = '';

  constructor(canvas: ChartItem) {
    const config = { type: 'line' as const, data: { datasets: [] }, platform: BasicPlatform };
    this.chart = new Chart(canvas, { ...config, plugins: [this.createPlugin()] });
  }

  get legendBoxes(): Record<'left' | 'top' | 'width' | 'height', number>[] {
    return this.legend.length > 0 ? Reflect.get(this.chart.legend!, 'legendHitBoxes') : [];
  }

  /** Lays out and draws the plot. Its legend also lists `overlayLayers`. */
  draw(plot: Plot, settings: ChartSettings, overlayLayers: readonly Layer[] = []): Frame {
    const { width, height, theme, standalone } = (this.settings = settings);
    this.legend = listLegendEntries([...plot.layers, ...overlayLayers]);
    const labels = this.legend.map(({ label }) => label!);
    // The legend's boxes only reserve space for the swatches: its own show a dash or a mark, never both.
    const box = { fontColor: themeColors[theme].mutedText, fillStyle: 'transparent', lineWidth: 0 };
    const items = shortenLabels(labels, Math.min(40, countCharacters(width - 40))).map((text) => ({
      ...box,
      text,
    }));
    const legend = items.length > 0 && { labels: { generateLabels: () => items } };
    const plugins = { legend, ...(standalone && createTitles(plot, settings)) };
    // The legend ends in 10 pixels of padding of its own.
    const padding = standalone ? 14 : { right: plot.hideAxes ? 0 : 18, top: 6, bottom: legend ? -8 : 0 };
    // Equal aspect, clipping and the sizes of marks depend on the area, which only a layout gives.
    let area: Area = this.frame ?? { left: 0, top: 0, right: width, bottom: height };
    for (let pass = 0; pass < MAX_LAYOUT_PASSES; pass++) {
      const ranges = computeRanges(plot, area);
      const frame = createFrame(plot, area, ranges);
      const scales = { x: createScale(plot, 'x', frame, theme), y: createScale(plot, 'y', frame, theme) };
      this.update(createDatasets(plot, frame, theme), { layout: { padding }, scales }, plugins, [
        plot.x,
        plot.y,
        items,
      ]);
      area = this.chart.chartArea;
      this.frame = createFrame(plot, area, ranges);
      if ((['left', 'top', 'right', 'bottom'] as const).every((side) => area[side] === frame[side])) break;
    }
    this.chart.draw();
    return this.frame!;
  }

  /** Draws only the layers, in the `frame` of a chart under this one. The `tooltip` points at the last layer. */
  drawOverlay(plot: Plot, settings: ChartSettings, frame: Frame, tooltip?: string[]): void {
    this.settings = settings;
    const { surface: backgroundColor, axis: borderColor, text } = themeColors[settings.theme];
    const { left, top, right, bottom, x, y } = frame;
    const padding = { left, top, right: settings.width - right, bottom: settings.height - bottom };
    const scales = { x: createHiddenScale(plot.x, x.range), y: createHiddenScale(plot.y, y.range) };
    const callbacks = { title: () => tooltip![0], label: () => tooltip!.slice(1) };
    const style = { backgroundColor, borderColor, titleColor: text, bodyColor: text, callbacks };
    const datasets = createDatasets(plot, frame, settings.theme);
    this.chart.tooltip!.setActiveElements([], { x: 0, y: 0 });
    this.update(datasets, { layout: { padding }, scales }, tooltip && { tooltip: style }, tooltip);
    const active = [{ datasetIndex: datasets.length - 1, index: 0 }];
    if (tooltip) this.chart.tooltip!.setActiveElements(active, { x: 0, y: 0 });
    this.chart.draw();
  }

  /** `callbackInputs` holds every value that the callbacks in `options` and `plugins` capture. */
  private update(
    datasets: Dataset[],
    options: object,
    plugins: object | undefined,
    callbackInputs: unknown,
  ): void {
    const { chart, settings } = this;
    const key = JSON.stringify([settings, options, plugins, callbackInputs, datasets.map(omitGeometry)]);
    if (key === this.optionsKey) return this.updateElements(datasets);
    this.optionsKey = key;
    const { width, height, pixelRatio = 1 } = settings;
    if (chart.width !== width || chart.height !== height || chart.currentDevicePixelRatio !== pixelRatio) {
      chart.options.devicePixelRatio = pixelRatio;
      chart.resize(width, height);
    }
    // Chart.js keeps the controller and the elements of a dataset object that it has seen.
    chart.data.datasets = datasets.map((dataset, index) => {
      const previous = chart.data.datasets[index] ?? {};
      return Object.assign(`${Object.keys(previous)}` === `${Object.keys(dataset)}` ? previous : {}, dataset);
    });
    const enabled = { legend: false, title: false, subtitle: false, tooltip: false, ...plugins };
    chart.options = { ...options, animation: false, parsing: false, plugins: enabled as object };
    chart.update('none');
  }

  /** Replaces only the data. `Chart.update` would also resolve every option again and repeat the layout. */
  private updateElements(datasets: Dataset[]): void {
    datasets.forEach((dataset, index) => {
      Object.assign(this.chart.data.datasets[index], dataset);
      const meta = this.chart.getDatasetMeta(index);
      meta.controller.buildOrUpdateElements();
      meta.controller.update('none');
    });
  }

  private createPlugin(): Plugin {
    return {
      id: 'plot',
      // An update only lays out. The caller draws once, after the last pass.
      beforeRender: () => false,
      beforeDraw: ({ ctx, width, height }) => {
        ctx.lineJoin = ctx.lineCap = 'round';
        ctx.fillStyle = themeColors[this.settings.theme].surface;
        if (this.settings.standalone) ctx.fillRect(0, 0, width, height);
      },
      afterDatasetDraw: ({ ctx, data }, { index, meta }) => {
        const dataset = data.datasets[index] as Dataset & MarkStyle;
        if (dataset.shape === 'star') for (const { x, y } of meta.data) drawMark(ctx, dataset, x, y);
        for (const caption of dataset.captions ?? []) drawCaption(ctx, caption, this.settings.theme);
      },
      afterDatasetsDraw: ({ ctx, legend }) =>
        this.legendBoxes.forEach(({ left, top, height }, index) => {
          if (top + height > legend!.bottom) return;
          drawSwatch(ctx, this.legend[index], this.settings.theme, left + 6, top + height / 2);
        }),
    };
  }
}
