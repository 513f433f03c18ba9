import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { formatHtmlTable, formatLatexTable, formatMarkdownTable } from '#shared/documents/tables/formats';

const coefficients = {
  header: ['Term', 'θ₁', 'p'],
  rows: [
    ['intercept', 0.750162537, 5.2e-38],
    ['u²·v', -1234567.8, null],
  ],
};

describe('HTML', () => {
  it('keeps markup and formulas as text, and writes numbers that a spreadsheet reads', () => {
    const html = formatHtmlTable({ header: ['<b>', 'θ'], rows: [['=1+1', -2.5]], notes: ['a & b'] });
    const texts = [...html.matchAll(/<(?:t[hd] |small)[^>]*>([^<]*)/g)].map(([, text]) => text);
    expect(texts).toEqual(['&#60;b&#62;', 'θ', '&nbsp;=1+1', '-2.5', 'a &#38; b']);
  });
});

describe('Markdown', () => {
  it('rounds numbers and aligns them to the right', () => {
    expect(formatMarkdownTable(coefficients).split('\n')).toEqual([
      '| Term      |       θ₁ |       p |',
      '| --------- | -------: | ------: |',
      '| intercept | 0.750163 | 5.2e−38 |',
      '| u²·v      | −1234568 |         |',
      '',
    ]);
  });

  it.each(['a|b', '<img src=x onerror=alert(1)>', '[click](http://a.test)', '**x**_y_`z`', 'a\\|b', '&amp;'])(
    'keeps %s as text, even for a renderer that allows HTML',
    (name) => {
      const renderer = new MarkdownIt({ html: true });
      const html = renderer.render(formatMarkdownTable({ header: ['Term'], rows: [[name]] }));
      expect(html).toContain(`<td>${renderer.utils.escapeHtml(name)}</td>`);
    },
  );

  it('keeps a name with a line break in its row', () => {
    expect(formatMarkdownTable({ header: ['a\r\nb'], rows: [] })).toBe('| a b |\n| --- |\n');
  });
});

describe('LaTeX', () => {
  it('typesets symbols and exponents as maths', () => {
    expect(formatLatexTable(coefficients).replace(/ +/g, ' ').split('\n')).toEqual([
      '\\begin{tabular}{lrr}',
      ' \\hline',
      ' Term & \\ensuremath{\\theta}\\textsubscript{1} & p \\\\',
      ' \\hline',
      ' intercept & $0.750163$ & $5.2 \\times 10^{-38}$ \\\\',
      ' u\\textsuperscript{2}\\ensuremath{\\cdot}v & $-1234568$ & \\\\',
      ' \\hline',
      '\\end{tabular}',
      '',
    ]);
  });

  it('escapes commands in names', () => {
    expect(formatLatexTable({ header: ['[a]\\input{x} 5% & $_#^^5c'], rows: [] })).toContain(
      '{[}a]\\textbackslash{}input\\{x\\} 5\\% \\& \\$\\_\\#\\textasciicircum{}\\textasciicircum{}5c \\\\',
    );
  });
});
