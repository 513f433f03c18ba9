import { isDeepEqual } from '../../base/deep-equal';
import { selectLessonStep, captureSetup } from '../lesson/changes';
import type { Workspace } from './workspace';

/** The fields that affect results. Omits view state: the active view, the timeline position and the plot ranges. */
const getAnalysisState = ({
  data,
  model,
  run,
  pinned,
  statistics,
  comparison,
  testSources,
}: Workspace): unknown => ({
  data,
  model,
  run,
  pinned,
  comparison,
  testSources,
  statistics: { ...statistics, section: undefined },
});

const getAuthoredContent = ({ notes, lesson, marking }: Workspace): unknown => [
  notes,
  marking,
  { ...lesson, position: 0 },
];

/** Whether the data, the model and the runs equal those of the lesson's current step. */
const isAnalysisEqualToStep = (current: Workspace): boolean =>
  current.lesson !== undefined &&
  isDeepEqual(
    getAnalysisState(current),
    getAnalysisState(selectLessonStep(current, current.lesson.position)),
  );

/** Whether the whole setup, including view state, equals that of the lesson's current step. */
export const isSetupEqualToStep = (current: Workspace): boolean =>
  current.lesson !== undefined &&
  isDeepEqual(captureSetup(current), captureSetup(selectLessonStep(current, current.lesson.position)));

/** Whether a sheet or variable selection that is no longer active has edits that `saved` lacks. */
function hasUnsavedInactiveEdits({ inactiveTables = [] }: Workspace, saved: Workspace): boolean {
  const savedTables = [captureSetup(saved), ...(saved.inactiveTables ?? [])];
  return inactiveTables.some(
    ({ importOptions, edits }) =>
      edits.length > 0 &&
      !savedTables.some((table) => isDeepEqual([table.importOptions, table.edits], [importOptions, edits])),
  );
}

/** Whether closing would lose data. Changes of view state and lesson navigation do not count. */
export function hasUnsavedWork(current: Workspace, saved: Workspace): boolean {
  if (
    !isDeepEqual(getAuthoredContent(current), getAuthoredContent(saved)) ||
    hasUnsavedInactiveEdits(current, saved)
  )
    return true;
  return !isDeepEqual(getAnalysisState(current), getAnalysisState(saved)) && !isAnalysisEqualToStep(current);
}
