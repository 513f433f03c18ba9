import { formatSummand } from '../../formula/terms';
import type { ModelInfo } from '../../model/model-info';
import { formatSum } from '../../model/redundancy';
import { hasL1Penalty } from '../../penalties/registry';

/** "0.7502 + 0.06388·age". Terms that the lasso sets to 0 are omitted, and those past `maxTermCount` become "…". */
export function formatLinearPredictor(
  { spec, terms }: Pick<ModelInfo, 'spec' | 'terms'>,
  coefficients: ArrayLike<number>,
  { digits, maxTermCount }: { digits: number; maxTermCount: number },
): string {
  const parts = terms
    .map((term, index) => ({ factor: coefficients[index], label: formatSummand(term) }))
    .filter(({ factor }) => factor !== 0 || !hasL1Penalty(spec));
  return formatSum(parts.slice(0, maxTermCount), digits) + (parts.length > maxTermCount ? ' + …' : '');
}
