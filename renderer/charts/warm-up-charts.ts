import { PlotChart } from '#shared/plots/drawing/plot-chart';
import type { Plot } from '#shared/plots/plot';
import { plotAppearance } from './plot-appearance';

const ends = [0, 1];
const samplePlot: Plot = {
  title: '',
  summary: '',
  x: { label: 'x' },
  y: { label: 'y' },
  layers: [
    { kind: 'points', colorRole: 'data', label: 'Measured', x: ends, y: ends },
    { kind: 'line', colorRole: 'best', label: 'Best fit', x: ends, y: ends },
  ],
};

/** Draws a plot off screen while the engine starts, so that the first real one does not compile Chart.js and load its font. */
export function warmUpCharts(): void {
  const plotChart = new PlotChart(document.createElement('canvas'));
  plotChart.draw(samplePlot, { ...plotAppearance.value, width: 200, height: 150 });
  plotChart.chart.destroy();
}
