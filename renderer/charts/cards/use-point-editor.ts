import { computed, type Ref, shallowRef, watch, watchEffect, onScopeDispose } from 'vue';
import { type PlotWindow, zoomRange } from '#shared/analysis/landscape/grid';
import { getQuasiRandom } from '#shared/numeric/random';
import { formatCount } from '#shared/base/format';
import type { FitView } from '#shared/engine/queries/view/fit';
import { createPointCells, createNewRowCells } from '#shared/plots/fit/point-edits';
import type { AxisRange } from '#shared/plots/plot';
import { announceMessage } from '../../state/notifications';
import { getRowRecord } from '../../state/workspace/row-records';
import { addEdit, documentId, selectedRow, workspace } from '../../state/workspace/workspace';
import {
  arrowKeys,
  describePoint,
  type PlotControls,
  findAdjacentPoint,
  type RowPoint,
  listRowPoints,
} from '../plot-interaction';
import { fitWindow } from './run-views';

export interface PointEditor {
  isOn: Ref<boolean>;
  /** The class of a point added over a boundary. */
  newClass: Ref<number>;
  controls: PlotControls;
  addPoint(): void;
  deleteSelected(): void;
}

const BLANK_RANGE: AxisRange = [0, 10];
/** The factor by which the ranges widen, so that an outlier can be added. */
const RANGE_MARGIN_FACTOR = 1.25;
const KEY_STEP = 0.02;

const fitsBlank = ([low, high]: AxisRange): boolean => low >= -1.01 && high <= 11.01;

/** Adds, moves and deletes rows on the fit plot. `isCurrent` returns whether `view` reflects the latest edit. */
export function usePointEditor(view: Readonly<Ref<FitView | null>>, isCurrent: () => boolean): PointEditor {
  const isBlankCanvas = computed(() => workspace.value.data.sources.length === 0);
  const isOn = shallowRef(isBlankCanvas.value);
  const newClass = shallowRef(1);
  watch(
    () => `${documentId.value} ${workspace.value.lesson?.position}`,
    () => (isOn.value = isBlankCanvas.value),
  );

  const axesKey = computed(() => {
    const { editing, plot, dataWindow: natural } = view.value ?? {};
    if (!editing || !(isOn.value || isBlankCanvas.value)) return null;
    const onBlank = [natural!.x, natural!.y].map((range) => isBlankCanvas.value && fitsBlank(range));
    return { key: JSON.stringify([plot!.x.label, plot!.y.label, onBlank]), onBlank };
  });
  watch(
    () => axesKey.value?.key,
    () => {
      const { dataWindow: natural, editing, form } = view.value ?? {};
      const getEditingRange = (range: AxisRange, index: number): AxisRange =>
        axesKey.value!.onBlank[index] ? BLANK_RANGE : zoomRange(range, RANGE_MARGIN_FACTOR);
      const isSigmoid = form === 'curve' && editing?.classes;
      fitWindow.value = axesKey.value
        ? { x: getEditingRange(natural!.x, 0), y: isSigmoid ? natural!.y : getEditingRange(natural!.y, 1) }
        : undefined;
    },
    { immediate: true },
  );
  onScopeDispose(() => (fitWindow.value = undefined));

  // Keys can repeat faster than the plot is redrawn, so the last edited point is cached here.
  let lastEditedPoint: RowPoint | null = null;
  let rowCount = 0;
  watchEffect(() => isCurrent() && ([lastEditedPoint, rowCount] = [null, view.value?.rowCount ?? 0]));
  const points = computed(() => listRowPoints(view.value?.plot.layers ?? []));
  const getSelectedPoint = (): RowPoint | undefined =>
    lastEditedPoint?.row === selectedRow.value
      ? lastEditedPoint
      : points.value.find(({ row }) => row === selectedRow.value);
  const getWindow = (): PlotWindow => fitWindow.value ?? view.value!.dataWindow;

  function addRow(x: number, y: number): RowPoint {
    addEdit(
      { kind: 'add', cells: createNewRowCells(view.value!.editing!, getWindow(), x, y, newClass.value) },
      { gesture: `point ${rowCount}` },
    );
    lastEditedPoint = { row: rowCount++, x, y };
    selectedRow.value = lastEditedPoint.row;
    return lastEditedPoint;
  }

  function moveRow(row: number, x: number, y: number): void {
    const editing = view.value?.editing;
    if (!editing) return;
    const cells = createPointCells(editing, getWindow(), x, y);
    addEdit({ kind: 'set', record: getRowRecord(row), cells }, { gesture: `point ${row}` });
    lastEditedPoint = {
      row,
      x: Number(cells[0].value),
      y: editing.classes && editing.predictors.length === 1 ? +(y > 0.5) : Number(cells[1].value),
    };
  }

  function deleteRow(row: number): void {
    addEdit({ kind: 'delete', record: getRowRecord(row) });
    rowCount--;
    announceMessage(`Deleted row ${formatCount(row + 1)}.`);
  }

  function addPoint(): void {
    const { x, y } = getWindow();
    const samplePosition = ([low, high]: AxisRange, index: number): number =>
      low + (high - low) * (0.15 + 0.7 * getQuasiRandom(index));
    announceMessage(
      `Added. ${describePoint(addRow(samplePosition(x, rowCount + 1), samplePosition(y, (rowCount + 1) ** 2)), view.value!.plot)}`,
    );
  }

  const deleteSelected = (): void => void (getSelectedPoint() && deleteRow(selectedRow.value!));

  function moveByKey(point: RowPoint, [right, up]: [number, number], fraction: number): void {
    const { x, y } = getWindow();
    const isSigmoid = view.value!.form === 'curve' && view.value!.editing!.classes;
    moveRow(
      point.row,
      point.x + right * fraction * (x[1] - x[0]),
      point.y + up * (isSigmoid ? 1 : fraction * (y[1] - y[0])),
    );
    announceMessage(describePoint(lastEditedPoint!, view.value!.plot));
  }

  const controls: PlotControls = {
    instructions:
      'Enter adds a point. Page Up and Page Down choose one, the arrows move it, and Delete removes it.',
    cursor: 'crosshair',
    onPress(at, point, { button, altKey }) {
      // Until the plot reflects a deletion, its row indices are stale.
      if (point && rowCount < view.value!.rowCount) return { onClick() {} };
      if (button !== 0 || altKey) return { onClick: () => point && deleteRow(point.row) };
      const draggedPoint = point ?? addRow(at.x, at.y);
      selectedRow.value = draggedPoint.row;
      return {
        onMove: (to) => moveRow(draggedPoint.row, draggedPoint.x + to.x - at.x, draggedPoint.y + to.y - at.y),
        onClick() {},
      };
    },
    onKey({ key, shiftKey }) {
      const [arrow, point] = [arrowKeys[key], getSelectedPoint()];
      const step = { PageDown: 1, PageUp: -1 }[key] ?? (arrow && !point ? 1 : 0);
      const next = step ? findAdjacentPoint(points.value, selectedRow.value, step) : null;
      if (next) {
        selectedRow.value = next.row;
        announceMessage(describePoint(next, view.value!.plot));
      } else if (arrow && point) moveByKey(point, arrow, shiftKey ? KEY_STEP / 5 : KEY_STEP);
      else if (key === 'Enter' || key === 'Insert') addPoint();
      else if (key === 'Delete' || key === 'Backspace') deleteSelected();
      else return false;
      return true;
    },
  };
  return { isOn, newClass, controls, addPoint, deleteSelected };
}
