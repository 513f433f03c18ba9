export const intervalMethods = ['wald', 'profile', 'bootstrap'] as const;

export type IntervalMethod = (typeof intervalMethods)[number];
