import { useEventListener } from '@vueuse/core';
import type { Ref } from 'vue';
import { formatQuantity } from '#shared/base/format';
import type { RangeRequest } from '#shared/engine/queries/grid';
import type { CellRange } from '#shared/table/grid/range-edits';
import { runQuery } from '../../../state/engine/engine-client';
import { announceMessage, notifySuccess, runUserAction } from '../../../state/notifications';
import { setRowsExcluded } from '../../../state/workspace/exclusion';
import { trackChange } from '../../../state/workspace/pending-changes';
import { addCellEdits, documentId } from '../../../state/workspace/workspace';
import { gridRequest } from './grid-settings';

const formatCellCount = ({ top, bottom, left, right }: CellRange): string =>
  formatQuantity((bottom - Math.max(0, top) + 1) * (right - left + 1), 'cell');

/** Copy, cut, paste, delete and exclusion for the selected `range`, while `grid` has the focus. */
export function useRangeCommands(
  grid: Readonly<Ref<HTMLElement | null>>,
  range: Readonly<Ref<CellRange>>,
  selectRange: (range: CellRange) => void,
): { clearRange(): void; setRangeExcluded(excluded: boolean): void } {
  const createRequest = (): RangeRequest => ({ ...gridRequest.value, range: range.value });

  /** The result is dropped if another document opens meanwhile. */
  function applyResult<Result>(query: Promise<Result>, apply: (result: Result) => void): void {
    const id = documentId.value;
    void runUserAction(() => trackChange(query.then((result) => id === documentId.value && apply(result))));
  }

  function editRange(request: RangeRequest, text?: string): void {
    applyResult(runQuery('createRangeEdits', { ...request, text }), ({ edits, range: changed }) => {
      if (edits.length === 0) return;
      addCellEdits(edits);
      if (text === undefined) return announceMessage(`${formatCellCount(changed)} now missing.`);
      const addedCount = edits.filter(({ kind }) => kind === 'add').length;
      notifySuccess(
        `Pasted ${formatCellCount(changed)}${addedCount > 0 ? `, adding ${formatQuantity(addedCount, 'row')}` : ''}.`,
      );
      if (range.value === request.range) selectRange(changed);
    });
  }

  // Without a text selection, the browser sends clipboard events to the document.
  useEventListener(document, ['copy', 'cut', 'paste'], (event: ClipboardEvent) => {
    if (document.activeElement !== grid.value) return;
    event.preventDefault();
    const request = createRequest();
    const text = event.clipboardData?.getData('text/plain');
    if (event.type === 'paste') return void (text && editRange(request, text));
    void runUserAction(async () => {
      await navigator.clipboard.writeText(await runQuery('formatRange', request));
      if (event.type === 'cut') editRange(request);
      else announceMessage('Copied.');
    });
  });

  return {
    clearRange: () => editRange(createRequest()),
    setRangeExcluded: (excluded) =>
      applyResult(runQuery('listRangeRows', createRequest()), (rows) => setRowsExcluded(rows, excluded)),
  };
}
