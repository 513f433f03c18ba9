import type { Selection } from '../../analysis/comparison/select-model';
import { formatCriterion } from '../../analysis/inference/format-statistics';
import { formatQuantity } from '../../base/format';
import type { Figure } from './figure';

export function createSelectionFigure({ steps, selectedIndex, criterion }: Selection): Figure {
  const name = criterion.toUpperCase();
  const x = steps.map(({ terms }) => terms.length);
  const y = steps.map((step) => step.criterion);
  return {
    plot: {
      title: `${name} by number of terms`,
      summary: `The selected model has ${formatQuantity(x[selectedIndex], 'term')}, and ${name} ${formatCriterion(y[selectedIndex])}.`,
      x: { label: 'Terms', integer: true },
      y: { label: name },
      layers: [
        { kind: 'line', colorRole: 'data', label: name, x, y, dots: true },
        { kind: 'marker', colorRole: 'best', label: 'Selected', x: x[selectedIndex], y: y[selectedIndex] },
      ],
    },
    guide: 'Lower is better. Models within about 2 of each other are hard to tell apart.',
  };
}
