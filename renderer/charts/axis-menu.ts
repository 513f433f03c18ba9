import type { Plot } from '#shared/plots/plot';
import type { MenuItem } from '../components/AppMenu.vue';
import { setAxisScale } from '../state/workspace/exploration';

/** An item for each column of `plot` whose axis can switch between linear and logarithmic. */
export function listAxisMenuItems({ x, y }: Plot): MenuItem[] {
  const axes = (x.panels ?? [x, y]).filter(({ switchableColumn }) => switchableColumn !== undefined);
  const scales = new Map(axes.map(({ switchableColumn, scale }) => [switchableColumn!, scale]));
  return [...scales].map(([column, scale], index) => ({
    label: `${scale === 'log' ? 'Linear' : 'Log'} axis for ${column}`,
    run: () => setAxisScale(column, scale !== 'log'),
    startsGroup: index === 0,
  }));
}
