export const DEFAULT_CONFIDENCE_LEVEL = 0.95;
export const CONFIDENCE_LEVEL_RANGE = { min: 0.01, max: 0.999999 };
