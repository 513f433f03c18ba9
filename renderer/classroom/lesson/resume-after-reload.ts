import { useEventListener, useSessionStorage } from '@vueuse/core';
import { watch } from 'vue';
import type { Lesson } from '#shared/documents/lesson/lesson';
import { openingFileNames } from '../../document/opening/open-files';
import { waitForRestore } from '../../document/recovery';
import { runUserAction } from '../../state/notifications';
import { documentId, openWorkspace } from '../../state/workspace/workspace';
import { lessons } from '../../welcome/examples';
import {
  applyProgress,
  captureProgress,
  correctIds,
  type LessonProgress,
  studentId,
  studentWork,
} from './lesson-progress';
import { startWork } from './student-work';

/** After this long, whoever opens the lesson may be another student. */
const RESUME_TIMEOUT_MS = 60_000;

interface TabState {
  /** The lesson's title, then each step's. */
  titles?: string[];
  studentId?: string | null;
  progress?: LessonProgress;
}

const listTitles = ({ title, steps }: Lesson): string[] => [title, ...steps.map((step) => step.title)];

function captureTabState(): TabState {
  const lesson = openWorkspace.value?.lesson;
  return lesson
    ? { titles: listTitles(lesson), studentId: studentId.value, progress: captureProgress() }
    : {};
}

async function resumeLesson({ titles, studentId: id, progress }: TabState): Promise<void> {
  const lesson = openWorkspace.value?.lesson;
  if (!lesson || !progress || JSON.stringify(listTitles(lesson)) !== JSON.stringify(titles)) return;
  const isPersonal = !!id || progress.answers.length > 0;
  if (isPersonal && Date.now() - progress.savedAt > RESUME_TIMEOUT_MS) return;
  if (id) await startWork(id, progress);
  else applyProgress(progress);
}

/**
 * Persists the progress in a lesson across a reload, and across nothing else: session storage also outlives navigation
 * within the tab, and returns with a closed tab that is reopened.
 */
export function setupLessonProgress(): void {
  const stored = useSessionStorage<TabState>(
    'slopewise-lesson',
    {},
    { onError: () => {}, shallow: true, flush: 'sync' },
  );
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const initialState = navigation?.type === 'reload' ? stored.value : {};
  const storeState = (): void => void (stored.value = captureTabState());
  watch(documentId, () => void runUserAction(() => resumeLesson(initialState)), {
    once: true,
    flush: 'post',
  });
  watch([studentWork, studentId, () => correctIds.size], storeState);
  useEventListener('pagehide', storeState);

  const bundledLesson = lessons.find(({ title }) => title === initialState.titles?.[0]);
  if (!bundledLesson) return;
  void waitForRestore().then(async () => {
    if (!openWorkspace.value && !openingFileNames.value) await runUserAction(bundledLesson.open);
  });
}
