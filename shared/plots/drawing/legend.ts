import type { Layer } from '../plot';

const getSortKey = ({ colorRole }: Layer): string => (colorRole.startsWith('run') ? colorRole : '');

/** The first layer of each label. Runs come last, from A on, in whatever order they are drawn. */
export function listLegendEntries(layers: readonly Layer[]): Layer[] {
  const labels = layers.map(({ label, hiddenInLegend }) => !hiddenInLegend && label);
  return layers
    .filter(({ label }, index) => label && labels.indexOf(label) === index)
    .sort((a, b) => getSortKey(a).localeCompare(getSortKey(b)));
}
