import type { StudentDraw } from '../../table/generated-data';
import type { Workspace } from '../workspace/workspace';

/** Gives the workspace one student's rows, or with no `draw` the teacher's. */
export function setStudentDraw(workspace: Workspace, draw?: StudentDraw): Workspace {
  const { sources } = workspace.data;
  if (sources.length === 0 || sources[0].draw === draw) return workspace;
  return { ...workspace, data: { ...workspace.data, sources: sources.with(0, { ...sources[0], draw }) } };
}

export const clearStudentData = (workspace: Workspace): Workspace => setStudentDraw(workspace);

export const isSimulatedPerStudent = ({ lesson, data }: Workspace): boolean =>
  lesson?.studentData === 'simulation' && data.sources[0]?.simulation !== undefined;
