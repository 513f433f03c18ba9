import { selectSourceRows } from '../../design/blocks/row-source';
import type { Design } from '../../model/design';
import type { Coordinates } from '../coordinates';
import { addQuadraticPenalty, createLikelihood, readTotals } from '../likelihood';
import type { Objective } from '../objective';
import { classPass } from './class-pass';

export function prepareClassBatchGradient(
  design: Design,
  coordinates: Coordinates,
): Objective['computeBatchGradient'] {
  const { source, spec, penalties } = createLikelihood(design);
  return (theta, rows) => {
    const coefficients = coordinates.toBasis(theta);
    const sumRows = classPass.prepare({
      source: selectSourceRows(source, rows),
      spec,
      coefficients,
      slices: 0,
    });
    const batchSlope = new Float64Array(theta.length);
    readTotals(sumRows(0, rows.length), batchSlope);
    const slope = batchSlope.map((entry) => (entry * design.rowCount) / rows.length);
    addQuadraticPenalty(penalties, coefficients, slope);
    return coordinates.pullBack(slope, 1 / design.rowCount);
  };
}
