import { escapeXml } from '../base/escape-xml';
import { type ChartSettings, PlotChart } from './drawing/plot-chart';
import { SvgContext } from './drawing/svg-context';
import { PLOT_FONT } from './palette';
import type { Plot } from './plot';

/** A complete SVG image, which can also be inlined in an HTML page: it has no ids, styles or scripts. */
export function renderPlotSvg(
  plot: Plot,
  { width = 640, height = 420, theme = 'light' }: Partial<ChartSettings> = {},
): string {
  const context = new SvgContext();
  const chart = new PlotChart(context.canvas as never);
  chart.draw(plot, { width, height, theme, standalone: true });
  chart.chart.destroy();
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" font-family="${PLOT_FONT}" stroke-linecap="round" stroke-linejoin="round">`,
    `<title>${escapeXml(plot.title)}</title><desc>${escapeXml(plot.summary)}</desc>${context}</svg>`,
  ].join('');
}
