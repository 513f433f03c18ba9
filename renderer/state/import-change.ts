import type { ImportChange, Source } from '#shared/table/data-spec';

/** Returns `sources` with the import options of the one at index `source` replaced. */
export const applyImportChange = (sources: Source[], { source, options }: ImportChange): Source[] =>
  sources.map((current, index) => (index === source ? { ...current, options } : current));
