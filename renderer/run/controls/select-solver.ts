import type { SolverName } from '#shared/solvers/run-settings';
import { solvers } from '#shared/solvers/solvers';
import { setRun, workspace } from '../../state/workspace/workspace';

/** Resets α between adaptive and other solvers: Adam's is a step length, the others' multiplies the gradient. */
export function selectSolver(solver: SolverName): void {
  setRun(
    solvers[solver].isAdaptive !== solvers[workspace.value.run.solver].isAdaptive
      ? { solver, learningRate: undefined }
      : { solver },
  );
}
