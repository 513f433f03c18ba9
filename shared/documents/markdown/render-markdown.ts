import MarkdownIt, { type StateInline, type Token } from 'markdown-it';
import temml from 'temml';

/** Reference links are disabled: URLs are rendered as text, so repeating one long URL would give quadratic output. */
const markdown = new MarkdownIt({ html: false, linkify: false }).disable('reference');
const { escapeHtml } = markdown.utils;

/** Temml emits these attributes for \ref and \label even with `trust: false`. */
const ANCHOR_ATTRIBUTES = / (?:href|id)=(?:"[^"]*"|'[^']*')/g;

/** Macro definitions and column counts allow unbounded rendering time from a short input. */
const UNBOUNDED_COMMAND_PATTERN =
  /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![a-z])|align(?:ed)?at/;

/** Temml copies the argument of these up to three times, so nesting them takes exponential time. */
const DUPLICATING_COMMAND_PATTERN = /cancelto|llap|equilibrium/g;
const MAX_DUPLICATING_COMMANDS = 3;
const MAX_FORMULA_LENGTH = 5000;
/** Bounds the layout time of one text. A formula counts as its MathML's length, and at least `MIN_FORMULA_COST`. */
const MATHS_BUDGET = 500_000;
const MIN_FORMULA_COST = 250;

const isTooExpensive = (tex: string): boolean =>
  tex.length > MAX_FORMULA_LENGTH ||
  UNBOUNDED_COMMAND_PATTERN.test(tex) ||
  (tex.match(DUPLICATING_COMMAND_PATTERN)?.length ?? 0) > MAX_DUPLICATING_COMMANDS;

const renderSourceText = (tex: string): string => `<code class="maths-error">${escapeHtml(tex)}</code>`;

/** Renders `tex` as MathML. Invalid or too expensive TeX is rendered as source text. */
function renderMaths(tex: string, displayMode: boolean): string {
  if (isTooExpensive(tex)) return renderSourceText(tex);
  try {
    return temml
      .renderToString(tex, { displayMode, throwOnError: true, trust: false, maxSize: [10, 120] })
      .replace(/<[^>]*>/g, (tag) => tag.replace(ANCHOR_ATTRIBUTES, ''));
  } catch {
    return renderSourceText(tex);
  }
}

/**
 * `$$…$$`, or `$…$` by Pandoc's rule: no space inside either dollar and no digit after the second,
 * so that "$5 to $10" remains text. Neither form can scan past the next dollar, so the time is linear.
 */
const MATHS_PATTERN = /\$\$((?:\\[^]|[^\\$])+)\$\$|\$(?!\s)((?:\\[^]|[^\\$])+)(?<!\s)\$(?!\d)/y;

function readMaths(state: StateInline, silent: boolean): boolean {
  MATHS_PATTERN.lastIndex = state.pos;
  const match = MATHS_PATTERN.exec(state.src);
  if (!match || MATHS_PATTERN.lastIndex > state.posMax) return false;
  state.pos = MATHS_PATTERN.lastIndex;
  if (!silent) state.push(match[1] ? 'maths_display' : 'maths', 'math', 0).content = match[1] ?? match[2];
  return true;
}

function renderWithinBudget({ content, type }: Token, budget: { remaining: number }): string {
  if (budget.remaining <= 0) return renderSourceText(content);
  const html = renderMaths(content, type === 'maths_display');
  budget.remaining -= Math.max(html.length, MIN_FORMULA_COST);
  return html;
}

/** A line of a formula may begin with "-" or "+", which would otherwise start a list. */
const joinDisplayLines = (text: string): string =>
  text.replace(/^\$\$[ \t]*\r?\n[^$]*\n\$\$/gm, (formula) => formula.replace(/\r?\n/g, ' '));

/** Demotes a heading by two levels, since notes are always nested under an h2. */
const getHeadingTag = (token: Token): string => `h${Math.min(Number(token.tag[1]) + 2, 6)}`;

function renderLinkUrl(tokens: Token[], closeIndex: number): string {
  let openIndex = closeIndex;
  while (tokens[openIndex].type !== 'link_open') openIndex--;
  if (tokens[openIndex].markup === 'autolink') return '';
  return ` (${escapeHtml(String(tokens[openIndex].attrGet('href')))})`;
}

markdown.inline.ruler.before('escape', 'maths', readMaths);
const { rules } = markdown.renderer;
rules.maths = rules.maths_display = (tokens, index, _options, budget) =>
  renderWithinBudget(tokens[index], budget as { remaining: number });
rules.heading_open = (tokens, index) => `<${getHeadingTag(tokens[index])}>`;
rules.heading_close = (tokens, index) => `</${getHeadingTag(tokens[index])}>\n`;
rules.link_open = () => '';
rules.link_close = renderLinkUrl;
rules.image = (tokens, index) => escapeHtml(`[${tokens[index].content || 'image'}]`);

/**
 * Renders Markdown with maths as sanitised HTML. `text` is untrusted: HTML in it is escaped, a link becomes its text
 * and URL, and an image becomes its alt text.
 */
export const renderMarkdown = (text: string): string =>
  markdown.render(joinDisplayLines(text), { remaining: MATHS_BUDGET });
