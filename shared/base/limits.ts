/** Input that exceeds one of these throws an `InputError` that names the limit. */
export const limits = {
  cells: 250_000_000,
  columns: 2_000,
  lineBytes: 1_000_000,
  terms: 500,
  parameters: 5_000,
  classes: 50,
  levels: 200,
  iterations: 10_000_000,
  unpackedBytes: 1_000_000_000,
  expressionLength: 10_000,
  expressionDepth: 100,
  equationParameters: 50,
  subsetCandidates: 30,
  pinnedModels: 8,
} as const;
