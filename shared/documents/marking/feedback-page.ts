/** A self-contained page of one student's marks. It holds nothing of any other student. */
import { createFileName } from '../../base/file-name';
import { formatQuantity } from '../../base/format';
import type { Lesson } from '../lesson/lesson';
import { renderMarkdown } from '../markdown/render-markdown';
import { html, type TrustedHtml } from '../report/html';
import { renderPage } from '../report/page';
import { describeStatus, type Gradebook, type GradebookRow, type Mark } from './gradebook';
import type { MarkItem } from './marked-files';

const FEEDBACK_STYLE = 'h2 { display: flex; justify-content: space-between; } dd p { margin: 0; }';

/** `escapeXml` replaces line feeds, as it does every control character. */
const renderText = (text: string): TrustedHtml =>
  html`${text.split(/\r?\n/).map((line, index) => html`${index > 0 && html`<br />`}${line}`)}`;

const renderRow = (label: string, content?: TrustedHtml | string | false): TrustedHtml | false =>
  !!content &&
  html`<dt>${label}</dt>
    <dd>${content}</dd>`;

function renderItem(
  item: MarkItem,
  mark: Mark,
  explanation: string,
  renderNotes: (text: string) => TrustedHtml,
): TrustedHtml {
  const { answer, expected, mistakes, reason, points, manual, status } = mark;
  const isChoice = item.question?.kind === 'choice';
  const outcome = manual?.points === undefined ? describeStatus(mark, item) : 'Marked by your teacher';
  return html`<section>
    <h2>
      ${item.label} <span>${points === null ? 'Not marked yet' : `${points} of ${item.maxPoints}`}</span>
    </h2>
    ${renderNotes(item.prompt)}
    <dl>
      ${[
        renderRow(
          'Your answer',
          answer && (isChoice && status !== 'unreadable' ? renderNotes(answer) : renderText(answer)),
        ),
        renderRow('Result', points !== null && outcome),
        renderRow('Why', reason),
        renderRow('Right answer', expected && (isChoice ? renderNotes(expected) : expected)),
        mistakes.map(({ title, why }) => renderRow('Likely mistake', `${title}. ${why}`)),
        renderRow('Comment', manual?.comment && renderText(manual.comment)),
        renderRow('Explanation', explanation && renderNotes(explanation)),
      ]}
    </dl>
  </section>`;
}

/** File names are distinct on a file system that ignores case and Unicode normalisation. */
export function* writeFeedbackPages(
  gradebook: Gradebook,
  { steps }: Lesson,
): Generator<{ name: string; page: string }> {
  const { title, items, maxTotal, rows } = gradebook;
  const renderedNotes = new Map<string, TrustedHtml>();
  function renderNotes(text: string): TrustedHtml {
    if (!renderedNotes.has(text))
      renderedNotes.set(text, html`<div class="notes">${{ html: renderMarkdown(text) }}</div>`);
    return renderedNotes.get(text)!;
  }
  const getExplanation = ({ question, stepIndex }: MarkItem): string =>
    question ? (question.key?.explanation ?? '') : steps[stepIndex].explanation;
  const renderBody = ({ studentId, marks, total, unmarkedCount }: GradebookRow): TrustedHtml => html`
    <h1>${title || 'Feedback'}</h1>
    <p class="muted">Feedback for <bdi>${studentId}</bdi></p>
    <p class="equation">
      ${`Total: ${total} of ${maxTotal}`}${unmarkedCount > 0 && `, with ${formatQuantity(unmarkedCount, 'answer')} not marked yet`}
    </p>
    ${items.map((item, index) => renderItem(item, marks[index], getExplanation(item), renderNotes))}
  `;
  const usedNames = new Set<string>();
  const foldName = (name: string): string => name.normalize('NFKC').toUpperCase();
  for (const row of rows) {
    let name = createFileName(row.studentId, 'html');
    for (let copy = 2; usedNames.has(foldName(name)); copy++)
      name = createFileName(row.studentId, `${copy}.html`);
    usedNames.add(foldName(name));
    yield {
      name,
      page: renderPage(`${title || 'Feedback'}: ${row.studentId}`, renderBody(row), FEEDBACK_STYLE),
    };
  }
}
