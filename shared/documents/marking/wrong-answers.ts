import type { Gradebook, GradebookRow, Mark } from './gradebook';

export interface WrongAnswerGroup {
  /** The distinct answers, which differ only where they share their mistakes. */
  answers: string[];
  mistakes: Mark['mistakes'];
  reason?: string;
  rows: GradebookRow[];
}

/** Students with data of their own make the same mistake with different numbers. */
const getGroupKey = ({ mistakes, value, answer, reason }: Mark): string =>
  JSON.stringify(mistakes.length > 0 ? mistakes.map(({ title }) => title) : [value ?? answer.trim(), reason]);

/** The wrong answers to the item at `itemIndex`, the commonest first. One that was given full marks is not wrong. */
export function groupWrongAnswers({ items, rows }: Gradebook, itemIndex: number): WrongAnswerGroup[] {
  const groups = new Map<string, WrongAnswerGroup>();
  for (const row of rows) {
    const mark = row.marks[itemIndex];
    const { status, answer, mistakes, reason, manual, points } = mark;
    if (status !== 'incorrect' && status !== 'unreadable') continue;
    if (manual?.points !== undefined && points === items[itemIndex].maxPoints) continue;
    const key = getGroupKey(mark);
    const group = groups.get(key) ?? { answers: [], mistakes, reason, rows: [] };
    groups.set(key, group);
    group.rows.push(row);
    if (answer && !group.answers.includes(answer.trim())) group.answers.push(answer.trim());
  }
  return [...groups.values()].sort((first, second) => second.rows.length - first.rows.length);
}
