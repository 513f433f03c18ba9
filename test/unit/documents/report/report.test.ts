import { describe, expect, it } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { generateReport } from '#shared/engine/queries/export';
import { suggestModel } from '#shared/engine/queries/fit';
import { openContents } from '../../../support/engine/memory-files';

async function createReport(contents, { edits = [], choices = {}, ...rest } = {}) {
  const { session, data: read } = openContents(contents);
  const data = { ...read, edits };
  const model = await suggestModel(session, { data, ...choices }, noopContext);
  return generateReport(session, { data, model, ...rest }, noopContext);
}

const extractText = (html) =>
  html
    .replace(/<style>[^]*<\/style>/, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');

const lineData = { 'line.csv': 'age,height\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n5,NA\n6,90\n' };
const edits = [{ kind: 'exclude', record: 7, excluded: true }];

describe('a report', () => {
  it('gives the source, the rows, the model, the equation and the coefficients', async () => {
    const text = extractText(await createReport(lineData, { edits }));
    expect(text).toContain('Data source line.csv Rows 4 rows used, 1 dropped, 1 excluded');
    expect(text).toContain('Edits to the data row 6 excluded Model Linear regression of height on age');
    expect(text).toContain('height = 0.3 + 0.86·age');
    // As R's lm gives them.
    expect(text).toContain('age 0.86 0.08485 10.14 0.0096 0.4949 to 1.225');
    expect(text).toContain('R² 0.9809');
  });

  it('names the predictors that its title omits', async () => {
    const rows = Array.from({ length: 12 }, (_, i) =>
      Array.from({ length: 9 }, (_, j) => Math.sin((i + 1) ** 2 * (j + 1))),
    );
    const text = extractText(await createReport({ 'wide.csv': ['a,b,c,d,e,f,g,h,y', ...rows].join('\n') }));
    expect(text).toContain('Model Linear regression of y on a, b, c, d, e, f, g and h');
  });

  it('compares each run with the best fit, and warns of one that did not converge', async () => {
    const run = { solver: 'gradient', scale: false, learningRate: 0.01, iterations: 1 };
    const pinned = [{ slot: 2, run: { solver: 'newton', scale: true } }];
    const text = extractText(await createReport(lineData, { edits, run, pinned }));
    expect(text).toContain('Term Best fit Run A Run C intercept 0.3 0.0245 0.3 age 0.86 0.072 0.86');
    expect(text).toMatch(/Run A\. Gradient descent, α = 0\.01.*Warning\./);
  });

  it('omits a run whose solver does not support the model, and keeps the rest', async () => {
    const run = { solver: 'normal', scale: true };
    const text = extractText(await createReport({ 'a.csv': 'x,y\n1,0\n2,1\n3,0\n4,1\n' }, { run }));
    expect(text).toContain('Accuracy at 0.5 50%');
    expect(text).not.toContain('Run A');
  });

  it('has no run under the Analysis layout, and the tables for a paper on request', async () => {
    const settings = { edits, run: { solver: 'gradient', scale: true }, plots: { layout: 'analysis' } };
    expect(extractText(await createReport(lineData, settings))).not.toMatch(/Run A|Descriptive table/);
    const text = extractText(
      await createReport(lineData, { ...settings, statistics: { reportsPaperTables: true } }),
    );
    expect(text).toContain('All (N = 4) height mean (SD) 2.45 (1.12) age mean (SD) 2.50 (1.29)');
    expect(text).toContain('age 4 0.860 (0.495–1.225) 0.010 0.860 (0.495–1.225) 0.010');
  });

  it('typesets the notes', async () => {
    expect(await createReport(lineData, { notes: 'The **slope** is $\\theta_1$.' })).toMatch(
      /<strong>slope<\/strong> is <math/,
    );
  });

  it('gives separated classes a warning and no standard errors', async () => {
    const text = extractText(await createReport({ 'a.csv': 'x,y\n1,0\n2,0\n3,1\n4,1\n' }));
    expect(text).toMatch(/Warning\. [^.]*separat/);
    expect(text).not.toMatch(/Standard error|NaN/);
  });

  it('mentions no optimum where the classes are separated', async () => {
    const run = { solver: 'gradient', scale: true, iterations: 20 };
    const html = await createReport({ 'a.csv': 'x,z,y\n1,2,0\n2,1,0\n3,5,1\n4,2,1\n5,1,1\n' }, { run });
    expect(extractText(html)).toContain('There is no optimum to reach');
    expect(extractText(html)).not.toMatch(/the (optimum|best fit)/i);
  });

  it.for([
    ['an exact fit', 'x,y\n1,2\n2,4\n'],
    ['a constant response', 'x,y\n1,5\n2,5\n3,5\n'],
    ['a constant predictor', 'x,y\n1,5\n1,6\n1,8\n'],
  ])('shows no NaN for %s', async ([, content]) => {
    const html = await createReport({ 'a.csv': content }, { run: { solver: 'gradient', scale: true } });
    expect(html).not.toMatch(/NaN|undefined|null|Infinity/);
  });

  it('keeps names and notes as text, and refers to no other file', async () => {
    const attack = '</title></svg><img src=x onerror=alert(1)>';
    const rows = ['1,a,0', `2,${attack},1`, '3,a,1', `4,${attack},0`, '5,a,1', `6,${attack},1`];
    const html = await createReport(
      { [`${attack}.csv`]: `<script>x,<style>kind,${attack}\n${rows.join('\n')}\n` },
      {
        notes: `${attack} ![a](http://a.test/a.png) [b](javascript:alert(1))`,
        run: { solver: 'newton', scale: true },
      },
    );
    const tags = html.match(/<[^>]*>/g).join('');
    expect(extractText(html)).toContain('onerror=alert(1)');
    expect(tags).not.toMatch(/<(script|img|a|link|iframe)\b|\s(src|href|on\w+)=/);
    expect(tags.match(/<style>/g)).toHaveLength(1);
  });
});
