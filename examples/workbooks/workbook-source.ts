import type { FileRef } from '#shared/base/files';
import type { GoalCondition, StepSetup, Lesson, LessonStep } from '#shared/documents/lesson/lesson';
import { applySetup } from '#shared/documents/lesson/changes';
import type { Workspace } from '#shared/documents/workspace/workspace';
import { createWorkspace } from '#shared/documents/workspace/changes';
import type { ModelSpec } from '#shared/model/model-spec';
import type { Edit } from '#shared/table/data-spec';

/** A bundled workbook, in readable form. `files` are in examples/. */
export type WorkbookSource = { files: string[]; notes?: string } & (
  { setup: StepSetup } | { steps: LessonStep[]; settings?: Pick<Lesson, 'id' | 'mode' | 'studentData'> }
);

export function createModel(response: string, columns: string[], change: Partial<ModelSpec> = {}): ModelSpec {
  const predictors = columns.map((column) => ({ column }));
  const defaults = { degree: 1, intercept: true, ridge: 0, ridgeOnScaled: true, firth: false };
  return { family: 'linear', response, predictors, ...defaults, ...change };
}

export const createRenameEdit = (column: string, name: string): Edit => ({ kind: 'rename', column, name });

/** Omitted fields take the defaults of newly opened data. */
export function createSetup(overrides: Partial<StepSetup> & Pick<StepSetup, 'model'>): StepSetup {
  const { run, pinned, view, plots, statistics } = createWorkspace(
    { sources: [], edits: [] },
    overrides.model,
  );
  const merged = { run, pinned, view, plots, statistics, importOptions: [], edits: [], ...overrides };
  return { ...merged, model: { ...merged.model, ridgeOnScaled: merged.run.scale } };
}

/** Markdown, indented to suit the code around it, in which a backslash needs no escape. */
export const dedent = (parts: TemplateStringsArray): string => parts.raw[0].replace(/^ +/gm, '').trim();

export const createGoal = (
  ...conditions: [GoalCondition['quantity'], GoalCondition['relation'], GoalCondition['value']][]
): GoalCondition[] => conditions.map(([quantity, relation, value]) => ({ quantity, relation, value }));

export const createStep = (
  overrides: Partial<LessonStep> & Pick<LessonStep, 'title' | 'text' | 'setup'>,
): LessonStep => ({
  goal: [],
  explanation: '',
  ...overrides,
});

export function createExampleWorkspace(source: WorkbookSource, title: string, files: FileRef[]): Workspace {
  const first = 'steps' in source ? source.steps[0].setup : source.setup;
  const sources = files.map((file) => ({ file, options: {} }));
  const workspace = {
    ...applySetup(createWorkspace({ sources, edits: [] }, first.model), first),
    notes: source.notes ?? '',
  };
  return 'steps' in source
    ? { ...workspace, lesson: { title, ...source.settings, steps: source.steps, position: 0 } }
    : workspace;
}
