/** Generates the script section that computes θ, prints it and draws a plot. */
import type { TaskContext } from '../../../base/task-context';
import { getLoss, isLeastSquares } from '../../../families/registry';
import { getFactorKind } from '../../../formula/factors/registry';
import type { Design } from '../../../model/design';
import { getQualifiedName, listParameters } from '../../../model/parameter-layout';
import { createObjective } from '../../../objective/create-objective';
import type { Objective } from '../../../objective/objective';
import { getPenalty, hasL1Penalty } from '../../../penalties/registry';
import type { RunSettings } from '../../../solvers/run-settings';
import { solvers } from '../../../solvers/solvers';
import { createClassScript } from '../class-formulas';
import { createFormulas } from '../formulas';
import type { ScriptLanguage } from '../languages/language';
import { addL1Formulas, writeL1Weights } from '../lasso-code';
import { type ScriptLines, translateLines } from '../notation';
import { scaleInvariantCode, solverCode } from '../solver-code';

/** Above this ratio of the terms' scales or means, a solver loses precision unless the terms are standardised. */
const MAX_SIZE_RATIO = 1000;
/** A limit on the square of the centred terms' condition number. */
const MAX_AMPLIFICATION = 1e4;

function isDesignIllConditioned({ recipe, scaling: { scales, centres }, sums }: Design): boolean {
  const sizes = [...scales, ...centres.map((centre, j) => Math.abs(centre) + scales[j])];
  const hasProducts = recipe.terms.some(
    ({ factors }) =>
      factors.length > 1 || factors.some((factor) => getFactorKind(factor).split(factor).rest.length > 0),
  );
  return (
    hasProducts ||
    sums.amplification > MAX_AMPLIFICATION ||
    Math.max(...sizes) > MAX_SIZE_RATIO * Math.min(...sizes)
  );
}

/** The penalty's weight on each θⱼ², for scaled or raw terms. Null where it has no quadratic part. */
function computePenaltyWeights({ recipe, scaling }: Design, scale: boolean): number[] | null {
  const { spec } = recipe;
  const { computeQuadraticWeight } = getPenalty({ ...spec, lasso: undefined }) ?? {};
  if (!computeQuadraticWeight) return null;
  return listParameters(recipe).map((parameter) => {
    const deviation = scaling.scales[parameter.term];
    const term = scale ? { deviation: 1, unit: deviation } : { deviation, unit: 1 };
    return parameter.isPenalised ? computeQuadraticWeight(spec, term) : 0;
  });
}

/** Undefined where the penalised terms differ in weight. */
function findCommonWeight(weights: number[] | null): number | undefined {
  const distinct = new Set(weights?.filter((weight) => weight > 0));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** The solver settings for the best fit: the closed form for least squares, otherwise Newton's method. */
export function createBestFitSettings(design: Design, isSeparated: boolean): RunSettings {
  if (hasL1Penalty(design.recipe.spec)) return { solver: 'newton', scale: true, iterations: 100 };
  const scale = findCommonWeight(computePenaltyWeights(design, true)) !== undefined;
  return isLeastSquares(design.recipe.spec)
    ? { solver: 'normal', scale }
    : { solver: 'newton', scale, iterations: isSeparated ? 10 : 500 };
}

function writeScaling({ recipe: { spec }, scaling }: Design, isRequested: boolean): ScriptLines {
  return [
    '',
    `# Scale each term${spec.intercept ? ' but the intercept' : ''}`,
    !isRequested && '# This changes no step of the method, and keeps digits that the raw terms would lose',
    spec.intercept ? 'mu = columnMeans(X)' : 'mu = zeros(n)',
    'sigma = columnDeviations(X)',
    spec.intercept && 'at(mu, 0) = 0',
    // A constant term has zero standard deviation, so its scale is 1.
    ...scaling.scales.map((size, j) => size === 1 && `at(sigma, ${j}) = 1`),
    'X = standardise(X, mu, sigma)',
  ];
}

function writePenalty(design: Design, scale: boolean): ScriptLines {
  const weights = computePenaltyWeights(design, scale);
  if (!weights) return [];
  const lambda = findCommonWeight(weights);
  const heading = `# The ridge penalty on each ${scale ? 'scaled' : 'raw'} theta`;
  if (lambda === undefined) return ['', heading, `penalty = vector(${weights.join(', ')})`];
  const unpenalised = weights.map((weight, j) => weight === 0 && `at(penalty, ${j}) = 0`);
  return ['', heading, `lambda = ${lambda}`, 'penalty = lambda * ones(n)', ...unpenalised];
}

function writeInitialTheta({ solver, start, scale }: RunSettings, intercept: boolean): ScriptLines {
  if (!solvers[solver].uses.includes('start')) return [];
  if (!start?.some((value) => value !== 0)) return ['theta = zeros(n)'];
  return [
    `theta = vector(${start.join(', ')})`,
    scale && intercept && 'at(theta, 0) = at(theta, 0) + dot(mu, theta)',
    scale && 'theta = theta .* sigma  # the same start, scaled',
  ];
}

/** The initial θ of a model of several classes, in the solver's coordinates. */
function writeClassStart({ start, scale }: RunSettings, objective: Objective): ScriptLines {
  const theta = start ? objective.fromDataUnits(start) : objective.defaultStart;
  return [
    theta
      ? `theta = vector(${theta.join(', ')})${start && scale ? '  # the start, scaled' : ''}`
      : 'theta = zeros(n)',
  ];
}

export async function writeFitSection(
  design: Design,
  requested: RunSettings,
  isBestFit: boolean,
  language: ScriptLanguage,
  context: TaskContext,
): Promise<ScriptLines> {
  const { recipe } = design;
  const { spec } = recipe;
  const { notation } = language;
  const { solver } = requested;
  const isIllConditioned = isDesignIllConditioned(design);
  const scale = requested.scale || (isIllConditioned && scaleInvariantCode.includes(solverCode[solver]));
  const objective =
    getLoss(spec).curvatureBound && !recipe.classLevels
      ? undefined
      : await createObjective(design, scale, context);
  const defaultStart = objective?.defaultStart && [...objective.defaultStart];
  const settings = { ...requested, scale, start: requested.start ?? defaultStart };
  const curvatureEstimates = objective && [...objective.curvatureBound.getDiagonal()];
  const classScript = recipe.classLevels && createClassScript(recipe, curvatureEstimates!);
  const smoothFormulas =
    classScript?.formulas ??
    createFormulas(
      { ...spec, lasso: undefined },
      { isIllConditioned: isIllConditioned && !hasL1Penalty(spec), curvatureEstimates, isBestFit },
    );
  const formulas = hasL1Penalty(spec) ? addL1Formulas(smoothFormulas) : smoothFormulas;
  const unscaling = classScript?.unscaling ?? [
    'theta = theta ./ sigma',
    spec.intercept && 'at(theta, 0) = at(theta, 0) - dot(mu, theta)',
  ];
  const isDescent = solvers[solver].uses.includes('learningRate');
  const mathematics: ScriptLines = [
    ...(scale ? writeScaling(design, requested.scale) : []),
    ...(classScript?.setup ?? []),
    ...writePenalty(design, scale),
    ...writeL1Weights(design, scale),
    '',
    `# ${solvers[solver].label.replace('’', "'")}`,
    ...(classScript
      ? writeClassStart({ ...requested, scale }, objective!)
      : writeInitialTheta(settings, spec.intercept)),
    ...solverCode[solver](formulas, settings),
    !isDescent && `h = ${classScript?.ownProbability ?? formulas.formatPrediction()}`,
    '',
    ...(scale ? ["# Back to the data's own units", ...unscaling, ''] : []),
  ];
  return [
    ...translateLines(mathematics, notation),
    ...language.printTheta(
      listParameters(recipe).map((parameter) => getQualifiedName(parameter).replace(/\p{Cc}+/gu, ' ')),
    ),
    '',
    ...language.formatPlot(
      isDescent
        ? { y: 'J', xLabel: 'iteration', yLabel: 'cost J' }
        : {
            x: 'y',
            y: 'h',
            xLabel: 'measured',
            yLabel: classScript ? 'probability of the measured class' : 'predicted',
          },
    ),
  ];
}
