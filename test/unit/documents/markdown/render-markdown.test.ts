import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderMarkdown } from '#shared/documents/markdown/render-markdown';

const listTags = (html) => html.match(/<[^>]*>/g) ?? [];
const ACTIVE_CONTENT_PATTERN =
  /^<(script|img|iframe|style|link|form|svg|object)\b|\s(href|src|id|on\w+)=|url\(/i;

describe('notes', () => {
  test('have emphasis, lists, tables and headings below the second level', () => {
    const html = renderMarkdown('# Title\n\n- **bold**\n\n| a |\n|---|\n| 1 |');
    for (const part of ['<h3>Title</h3>', '<li><strong>bold</strong></li>', '<td>1</td>'])
      expect(html).toContain(part);
  });

  test('typeset maths, whose underscores and stars are not emphasis', () => {
    const html = renderMarkdown(String.raw`$\theta_0 * a_1 * b$ and $$\frac{1}{2m}$$`);
    expect(html).toMatch(/<math>.*<msub><mi>θ<\/mi>.*<math display="block".*<mfrac>/);
    expect(html).not.toContain('<em>');
  });

  test('do not split a display formula when one of its lines starts with a sign', () => {
    const html = renderMarkdown('$$\na\n- b\n$$');
    expect(html).toContain('<math display="block"');
    expect(html).not.toContain('<li>');
  });

  test.each(['from $5 to $10', 'US$5 or US$10', String.raw`\$x\$`, '`$x$`'])('leave %s as text', (text) => {
    expect(renderMarkdown(text)).not.toContain('<math');
  });

  test('show invalid maths as source text', () => {
    expect(renderMarkdown(String.raw`$\frac{<b>$`)).toContain(String.raw`>\frac{&lt;b&gt;</code>`);
  });

  test.each([String.raw`\def\a#1{\a{#1#1}}\a{x}`, String.raw`\begin{alignat}{999999999}a\end{alignat}`])(
    'do not expand %s',
    (tex) => expect(renderMarkdown(`$$${tex}$$`)).toContain(`>${tex}</code>`),
  );

  test('show a link as its text and URL, and an image as its alt text', () => {
    expect(renderMarkdown('[guide](https://example.org/a) ![a plot](https://example.org/b.png)')).toBe(
      '<p>guide (https://example.org/a) [a plot]</p>\n',
    );
  });

  const fragments = [
    ...['$', '$$', '{', '}', '"', "'", '\n', '\n\n', '`', '```', '[', '](', ')', ' ', 'x'],
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '<https://example.org>',
    '[a](javascript:alert(1))',
    '![a](https://example.org/a.png)',
    String.raw`$\href{https://example.org}{a}$`,
    String.raw`$\url{https://example.org}$`,
    String.raw`$\includegraphics{https://example.org/a.png}$`,
    String.raw`$\style{background:url(https://example.org)}{a}$`,
    String.raw`$\color{red;background:url(x)}a$`,
    String.raw`$\text{<img src=x onerror=alert(1)>}$`,
    String.raw`$\ref{a}$ $\eqref{a}$`,
    String.raw`$$\begin{equation}a\label{app}\end{equation}$$`,
    String.raw`$\def\a{\a\a}\a$`,
  ];

  test('contain no element or attribute that fetches, navigates or executes', async () => {
    const expectInert = (text) =>
      expect(listTags(renderMarkdown(text)).filter((tag) => ACTIVE_CONTENT_PATTERN.test(tag))).toEqual([]);
    fragments.forEach(expectInert);
    const texts = fc.array(fc.constantFrom(...fragments), { maxLength: 8 }).map((parts) => parts.join(''));
    await fc.assert(fc.property(texts, (text) => void expectInert(text)));
  });
});

describe('the cost of rendering', () => {
  const patterns = [
    '[a](',
    '![a](',
    '[',
    '[a](<',
    '*_',
    '`a``',
    '<a',
    '> ',
    '- ',
    '$',
    '$x$ ',
    '$$\n',
    '$a\\$',
    '[$',
  ];

  test.each(patterns)('is small for %j repeated to 100,000 characters', (pattern) => {
    const start = process.cpuUsage();
    const html = renderMarkdown(pattern.repeat(100_000 / pattern.length));
    expect(process.cpuUsage(start).user / 1e6).toBeLessThan(2);
    expect(html.split('<math').length - 1).toBeLessThanOrEqual(2000);
  });

  test.each(['\\cancelto{a}{', '\\llap{', '\\equilibriumLeft{'])(
    'is not exponential in nested %s',
    (start) => {
      expect(renderMarkdown(`$${start}x}$`)).toContain('<math');
      expect(renderMarkdown(`$${start.repeat(8)}x${'}'.repeat(8)}$`)).toContain('maths-error');
    },
  );
});
