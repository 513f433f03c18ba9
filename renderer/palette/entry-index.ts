import { listApplicationEntries, listCommandEntries, listHelpEntries } from './command-entries';
import { listControlEntries } from './control-entries';
import { listModelEntries } from './model-entries';
import { createEntrySearch } from './search-entries';
import { listSectionEntries } from './section-entries';

export const searchEntries = createEntrySearch([
  ...listCommandEntries(),
  ...listModelEntries(),
  ...listSectionEntries(),
  ...listControlEntries(),
  ...listApplicationEntries(),
  ...listHelpEntries(),
]);
