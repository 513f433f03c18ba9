import { overrideProgress } from '../../base/fixed-progress';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { computeClassicalCovariance, convertCovariance } from '../../estimators/covariance-factor';
import type { Design } from '../../model/design';
import { findTestObstacle, getTestName, type NestedTest, testNestedFits } from './nested-test';
import { createTermSpace } from './subsets/term-space';
import { testCoefficients } from './wald-test';

export interface TermTests {
  statisticName: 'F' | 'χ²';
  /** Whether they are Wald tests on the HC3 covariance. */
  isRobust: boolean;
  tests: (NestedTest & { name: string })[];
}

/** Type II tests, as car's `Anova` has them: each term after all the others, except those that contain it. */
export async function computeTermTests(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<TermTests> {
  const obstacle = findTestObstacle(fit);
  if (obstacle) throw new InputError('not-testable', `The terms cannot be tested: ${obstacle}.`);
  const tests: TermTests['tests'] = [];
  let fraction = 0;
  const { names, containers, full } = await createTermSpace(
    design,
    fit,
    overrideProgress(context, 'Testing the terms', () => fraction),
  );
  // The coefficient of a term with a redundant partner is not its own effect, so only refitting can test it.
  const robustFactor =
    fit.isRobust &&
    fit.recipe.redundantTerms.length === 0 &&
    convertCovariance(fit, await computeClassicalCovariance(design, fit, context));
  const listCoefficientIndices = (groups: number[]): number[] =>
    fit.recipe.terms.flatMap(({ group = -1 }, index) => (groups.includes(group) ? index : []));
  for (const [term, name] of names.entries()) {
    fraction = term / names.length;
    if (robustFactor) {
      const [tested, assumed] = [[term], containers[term]].map(listCoefficientIndices);
      tests.push({ name, ...(await testCoefficients(fit, robustFactor, { tested, assumed }, context)) });
      continue;
    }
    const larger = await full.toggle(containers[term]);
    const [smaller] = await larger.scoreToggles([term]);
    tests.push({ name, ...testNestedFits(smaller, larger, fit) });
  }
  return { statisticName: getTestName(fit), isRobust: !!robustFactor, tests };
}
