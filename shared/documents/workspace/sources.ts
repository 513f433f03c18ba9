/** The data's sources and then the test set's, which is the order in which a workbook stores their bytes. */
export const listAllSources = <Source>(workspace: {
  data: { sources: Source[] };
  testSources?: Source[];
}): Source[] => [...workspace.data.sources, ...(workspace.testSources ?? [])];
