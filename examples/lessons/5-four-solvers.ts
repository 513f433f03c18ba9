import type { StepSetup } from '#shared/documents/lesson/lesson';
import type { SolverName } from '#shared/solvers/run-settings';
import { smallLinear } from '../workbooks/data-sets';
import {
  createGoal,
  createSetup,
  createStep,
  dedent,
  type WorkbookSource,
} from '../workbooks/workbook-source';

/** From θ = 0 the way down happens to be almost straight, which would flatter descent. */
const createRun = (solver: SolverName): StepSetup['run'] => ({ solver, scale: false, start: [2, -0.5] });
const createSolverSetup = (
  solver: SolverName,
  pinned: SolverName[] = [],
  view: StepSetup['view'] = 'overview',
) =>
  createSetup({
    ...smallLinear.setup,
    run: createRun(solver),
    pinned: pinned.map((solver, index) => ({ slot: index + 1, run: createRun(solver) })),
    plots: { costAxis: 'excess' },
    view,
  });

export default {
  files: smallLinear.files,
  steps: [
    createStep({
      title: 'There is a formula',
      setup: createSolverSetup('gradient'),
      text: dedent`
        Gradient descent needs over a thousand steps for these four points. But at the bottom the gradient is
        zero, and for a line that is an equation we can solve:

        $$X^\mathsf{T} X\,\theta = X^\mathsf{T} y$$

        Under Run, **choose Normal equation**.
      `,
      goal: createGoal(['solver', 'is', 'normal']),
      explanation: dedent`
        Here it says $4\theta_0 + 10\theta_1 = 9.8$ and $10\theta_0 + 30\theta_1 = 28.8$. Check that 0.3 and 0.86
        satisfy both.

        The catch is that logistic regression has no such formula.
      `,
    }),
    createStep({
      title: 'Use the curvature',
      setup: createSolverSetup('gradient', ['gradient']),
      text: dedent`
        Descent knows only the slope. Newton’s method also measures the curvature $H$, fits a bowl to both, and
        jumps to the bottom of that bowl:

        $$\theta \leftarrow \theta - H^{-1}\nabla J$$

        **Choose Newton’s method.** Descent stays pinned as run B.
      `,
      goal: createGoal(['solver', 'is', 'newton']),
      explanation: dedent`
        One step, with no $\alpha$ to choose, because this cost *is* exactly such a bowl. A logistic cost is not,
        and takes a handful of steps.
      `,
    }),
    createStep({
      title: 'Learn the curvature',
      setup: createSolverSetup('gradient', ['gradient']),
      text: dedent`
        With 1,000 parameters, $H$ has a million entries. A **quasi-Newton** method never works them out. It
        estimates the curvature from how the gradient changes between steps.

        **Choose Quasi-Newton (BFGS).**
      `,
      goal: createGoal(['solver', 'is', 'bfgs']),
      explanation: dedent`
        Its first steps are rough, since it knows little yet. Then it turns along the valley, and is done
        in about ten steps. MATLAB’s *fminunc* works this way.
      `,
    }),
    createStep({
      title: 'Who needs scaling?',
      setup: createSolverSetup('gradient', ['bfgs', 'newton']),
      text: dedent`
        Run B is BFGS and run C is Newton’s method. Can descent catch up?

        **Tick Scale features**, which changes run A alone.
      `,
      goal: createGoal(['scaling', 'is', 'on'], ['outcome', 'is', 'converged']),
      explanation: dedent`
        Descent now needs under 100 steps. Newton’s method never needed the help: dividing by the curvature
        *is* a kind of scaling, done afresh at every step.
      `,
    }),
    createStep({
      title: 'What you now know',
      setup: createSolverSetup('gradient', ['bfgs', 'newton', 'normal'], 'optimiser'),
      text: dedent`
        All four end at $\theta = (0.3, 0.86)$. The model decides the answer, and the solver only the route.

        | Solver | Uses | Best for |
        |---|---|---|
        | Formula | algebra | linear fits |
        | Newton | curvature | few terms |
        | BFGS | past slopes | many terms |
        | Descent | the slope | huge models |

        The more a step knows, the more work it is, and the fewer are needed.
      `,
    }),
  ],
} satisfies WorkbookSource;
