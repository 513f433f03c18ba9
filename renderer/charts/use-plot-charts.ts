import { useResizeObserver } from '@vueuse/core';
import { onBeforeUnmount, onMounted, type Ref, shallowRef, watch } from 'vue';
import type { Frame } from '#shared/plots/drawing/frame';
import { listLegendEntries } from '#shared/plots/drawing/legend';
import { PlotChart } from '#shared/plots/drawing/plot-chart';
import type { Layer, Plot } from '#shared/plots/plot';
import { useBusy } from '../state/busy';
import { plotAppearance } from './plot-appearance';
import { createTooltip, type PlotPoint } from './plot-interaction';

type ElementRef<Element> = Readonly<Ref<Element | null>>;

export interface PlotContent {
  plot: Plot;
  overlayLayers: readonly Layer[];
  selectedPoint?: PlotPoint;
  hoveredPoint: PlotPoint | null;
}

/** What the last drawing of the base chart produced. */
export interface PlotLayout {
  frame: Frame;
  /** CSS pixels per chart pixel. */
  scale: number;
  /** Where the legend's last row ends, in CSS pixels. */
  legendEnd: number;
}

/** Enlargement stops where the axes and the legend would leave little space for the data. */
const MIN_SIZE = { width: 320, height: 190 };

/** Once the charts have taken this long in one frame, the remaining ones are drawn in the next. A first drawing is the slowest. */
const FRAME_BUDGETS_MS = { redrawing: 20, firstDrawing: 3 };
const currentFrame = { time: document.timeline.currentTime, start: 0 };

function isFrameBudgetSpent(budget: number): boolean {
  const time = document.timeline.currentTime;
  if (time !== currentFrame.time) Object.assign(currentFrame, { time, start: performance.now() });
  return performance.now() - currentFrame.start > budget;
}

const isSameList = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** Draws the content on two stacked canvases that fill `area`. Each chart is redrawn only when its inputs change. */
export function usePlotCharts(
  area: ElementRef<HTMLElement>,
  canvases: ElementRef<HTMLCanvasElement>[],
  content: Readonly<Ref<PlotContent>>,
): Readonly<Ref<PlotLayout | null>> {
  const layout = shallowRef<PlotLayout | null>(null);
  let size = { width: 0, height: 0 };
  let charts: PlotChart[] = [];
  let drawnInputs: { base: unknown[]; overlay: unknown[] } = { base: [], overlay: [] };
  const animationFrameId = shallowRef(0);
  useBusy(() => animationFrameId.value !== 0);

  function drawCharts(): void {
    cancelAnimationFrame(animationFrameId.value);
    animationFrameId.value = 0;
    if (charts.length === 0 || size.width < 40 || size.height < 40) return;
    if (isFrameBudgetSpent(FRAME_BUDGETS_MS[layout.value ? 'redrawing' : 'firstDrawing']))
      return scheduleDraw();
    const [baseChart, overlayChart] = charts;
    const { plot, overlayLayers, selectedPoint, hoveredPoint } = content.value;
    // A plot is enlarged by drawing a smaller one at a higher pixel ratio.
    const { scale: preferredScale, pixelRatio } = plotAppearance.value;
    const maxScale = Math.max(1, Math.min(size.width / MIN_SIZE.width, size.height / MIN_SIZE.height));
    const scale = Math.min(preferredScale, maxScale);
    const [width, height] = [size.width, size.height].map((pixels) => Math.floor(pixels / scale));
    const settings = { ...plotAppearance.value, width, height, pixelRatio: pixelRatio * scale };
    const legendStyles = listLegendEntries([...plot.layers, ...overlayLayers]).map(
      ({ kind, label, colorRole, muted, highlighted }) => [kind, label, colorRole, muted, highlighted],
    );
    const base = [
      JSON.stringify([plot.x, plot.y, plot.equalAspect, plot.hideAxes, settings, legendStyles]),
      ...plot.layers,
    ];
    if (!isSameList(base, drawnInputs.base)) {
      const frame = baseChart.draw(plot, settings, overlayLayers);
      const box = baseChart.legendBoxes.at(-1);
      // Lets a test, or anything else that drives the page, turn values into pixels.
      const { left, top, right, bottom, x, y } = frame;
      area.value!.dataset.frame = JSON.stringify({ left, top, right, bottom, scale, x: x.range, y: y.range });
      layout.value = { frame, scale, legendEnd: box ? scale * (box.left + box.width) : 0 };
    }
    const { frame } = layout.value!;
    const highlighted = [selectedPoint, hoveredPoint].filter((point) => !!point);
    const overlay =
      overlayLayers.length + highlighted.length > 0 ? [frame, ...overlayLayers, ...highlighted] : [];
    if (!isSameList(overlay, drawnInputs.overlay)) {
      const rings = highlighted.map((point): Layer => ({
        ...point,
        kind: 'marker',
        colorRole: 'best',
        shape: 'halo',
      }));
      const tooltip = hoveredPoint ? createTooltip(hoveredPoint, plot) : undefined;
      overlayChart.drawOverlay({ ...plot, layers: [...overlayLayers, ...rings] }, settings, frame, tooltip);
    }
    drawnInputs = { base, overlay };
  }

  function scheduleDraw(): void {
    animationFrameId.value ||= requestAnimationFrame(drawCharts);
  }

  watch([content, plotAppearance], scheduleDraw);
  useResizeObserver(area, ([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    drawCharts();
  });
  onMounted(() => (charts = canvases.map((canvas) => new PlotChart(canvas.value!))));
  onBeforeUnmount(() => {
    cancelAnimationFrame(animationFrameId.value);
    for (const { chart } of charts.splice(0)) chart.destroy();
  });
  return layout;
}
