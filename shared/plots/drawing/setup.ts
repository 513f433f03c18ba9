/** Registers the parts of Chart.js that the plots use, and sets the options that all of them share. */
import { BarController, CategoryScale, Chart, LinearScale, LineController, LogarithmicScale } from 'chart.js';
import { BarElement, Filler, Legend, PointElement, SubTitle, Title, Tooltip } from 'chart.js';
import { PLOT_FONT } from '../palette';
import { layerControllers } from './controllers';
import { BatchedLineElement } from './line-element';
import { FONT_SIZE, SWATCH_WIDTH } from './styles';

export function setUpChartJs(): void {
  Chart.register(LineController, BarController, ...layerControllers);
  Chart.register(BatchedLineElement, PointElement, BarElement);
  Chart.register(LinearScale, LogarithmicScale, CategoryScale, Filler, Legend, Title, SubTitle, Tooltip);
  Object.assign(Chart.defaults, { responsive: false, maintainAspectRatio: false, events: [] });
  const defaults = {
    font: { family: PLOT_FONT, size: FONT_SIZE },
    layout: { autoPadding: false },
    'elements.point': { radius: 0 },
    'datasets.line': { datasetElementType: BatchedLineElement.id },
    'datasets.bar': { grouped: false },
    'scale.grid': { drawTicks: false },
    'scale.ticks': { padding: 5, includeBounds: false },
    'scale.title': { display: true, padding: 0, font: { size: 12 } },
    'plugins.legend': {
      position: 'bottom',
      align: 'start',
      labels: { boxWidth: SWATCH_WIDTH + 4, padding: 4 },
    },
    'plugins.title': { align: 'start', padding: { top: 0, bottom: 12 }, font: { size: 14, weight: 600 } },
    'plugins.subtitle': { align: 'start', position: 'bottom' },
    'plugins.tooltip': { displayColors: false, borderWidth: 1, caretPadding: 9, titleMarginBottom: 3 },
  };
  for (const [scope, values] of Object.entries(defaults)) Chart.defaults.set(scope, values);
}
