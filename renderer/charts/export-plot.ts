import { PlotChart } from '#shared/plots/drawing/plot-chart';
import type { Plot } from '#shared/plots/plot';
import { renderPlotSvg } from '#shared/plots/svg';
import { saveFile } from '../export/save-file';
import { notifySuccess } from '../state/notifications';

/** Exported images are for documents and slides, so they are light whatever the window's theme. */
const IMAGE_SETTINGS = { width: 720, height: 480, theme: 'light', standalone: true } as const;

function renderPng(plot: Plot): Promise<Blob> {
  const canvas = document.createElement('canvas');
  const chart = new PlotChart(canvas);
  chart.draw(plot, { ...IMAGE_SETTINGS, pixelRatio: 3 });
  return new Promise<Blob>((resolve) => canvas.toBlob((blob) => resolve(blob!))).finally(() =>
    chart.chart.destroy(),
  );
}

export function savePlot(plot: Plot, format: 'png' | 'svg'): Promise<void> {
  const kind = { name: `${format.toUpperCase()} image`, extension: format };
  return saveFile(plot.title, kind, () =>
    format === 'png' ? renderPng(plot) : renderPlotSvg(plot, IMAGE_SETTINGS),
  );
}

export async function copyPlot(plot: Plot): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': renderPng(plot) })]);
  notifySuccess('Copied the plot.');
}
