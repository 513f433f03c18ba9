import { computeTermUnit, type CoordinateFrame } from '../design/basis';
import type { RowSource } from '../design/blocks/row-source';
import type { GramProblem } from '../design/gram/factorise-design';
import { getPenalty, hasL1Penalty, hasQuadraticPenalty } from '../penalties/registry';
import type { ModelInfo } from './model-info';

/** The design's Gram matrix, with the weights that the model's penalty adds to its diagonal. */
export function createGramProblem(recipe: ModelInfo, frame: CoordinateFrame, source: RowSource): GramProblem {
  const { spec, terms } = recipe;
  const regularise: GramProblem['regularise'] = ({ deviations }, { products, size }) => {
    // The unpenalised intercept absorbs a constant term, which is therefore redundant.
    const mapPenalised = (computeWeight: (index: number) => number): Float64Array =>
      Float64Array.from(terms, (_, index) =>
        spec.intercept && deviations[index] === 0 ? 0 : computeWeight(index),
      );
    return {
      penalties: mapPenalised((index) => {
        const scale = { deviation: deviations[index], unit: computeTermUnit(terms[index], frame) };
        return getPenalty(spec)!.computeQuadraticWeight!(spec, scale);
      }),
      stabilisers: mapPenalised((index) => (hasL1Penalty(spec) ? products.high[index * size + index] : 0)),
    };
  };
  return { recipe, frame, source, ...(hasQuadraticPenalty(spec) && { regularise }) };
}
