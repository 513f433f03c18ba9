import { commands } from '#shared/platform/commands';

export const viewTabs = (['overview', 'data', 'optimiser', 'statistics', 'predict'] as const).map(
  (value) => ({
    value,
    label: commands[`view-${value}`].label,
  }),
);
