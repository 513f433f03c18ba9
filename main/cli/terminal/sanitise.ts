/** Control characters, and those that reorder or break a line. */
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Collapses `text` to one line and escapes its control characters, so that a file cannot inject terminal commands. */
export const sanitiseLine = (text: string): string =>
  text.replace(/[\t\r\n]+/g, ' ').replace(UNPRINTABLE, escapeCharacter);

/** The same for text of many lines. JSON keeps its meaning. */
export const sanitiseLines = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => (character === '\n' ? character : escapeCharacter(character)));
