import { noopContext } from '#shared/base/task-context';
import { suggestModel } from '#shared/engine/queries/fit';
import { openContents } from './memory-files';

/** A session on a CSV of `{ name: values }`, with the request for its default model and these choices. */
export async function openColumnsRequest(columns, choices = {}) {
  const names = Object.keys(columns);
  const lines = columns[names[0]].map((_, row) => names.map((name) => columns[name][row]).join());
  const { session, data } = openContents({ 'data.csv': [names.join(), ...lines].join('\n') });
  return {
    session,
    request: { data, model: await suggestModel(session, { data, ...choices }, noopContext) },
  };
}
