import { isDeepEqual } from '../../base/deep-equal';
import type { Parameter } from '../../model/parameter-layout';
import { createLabelMapper } from '../../table/levels/recode';
import type { LevelMapper } from '../workspace/column-references';
import type { StepSetup } from './lesson';
import type { AnswerQuantity, Question } from './question';

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A term's name quotes a column only inside an expression, and only if the column's name needs it. */
const removeQuotes = (name: string): string => name.replaceAll('`', '');

/** The element of `parameters` that `quantity` names. */
export function findParameter<Named extends Pick<Parameter, 'name' | 'class'>>(
  parameters: Named[],
  { parameter: name = '', class: className }: AnswerQuantity,
): Named | undefined {
  return parameters.find(
    (parameter) => parameter.class === className && removeQuotes(parameter.name) === removeQuotes(name),
  );
}

/** Maps the columns and levels in the name of a term, such as `dose=high:log(age)`. */
function mapTermName(name: string, newNames: Map<string, string>, mapLevel: LevelMapper): string {
  const columns = [...newNames.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}_.])(${columns.join('|')})(?![\\p{L}\\p{N}_.(])(?:=(?!=)([^:*]*))?`,
    'gu',
  );
  return removeQuotes(name).replace(
    pattern,
    (_, column: string, level?: string) =>
      newNames.get(column)! + (level === undefined ? '' : `=${mapLevel(column, level)}`),
  );
}

/** Updates the columns and levels that `questions` name, when a correction of the data turns `previous` into `next`. */
export function mapQuestionReferences(
  questions: Question[],
  previous: StepSetup,
  next: StepSetup,
): Question[] {
  const { predictors, response, equation } = previous.model;
  if (predictors.length !== next.model.predictors.length) return questions;
  // A correction keeps the order of the predictors.
  const newNames = new Map(
    predictors.map(({ column }, index) => [column, next.model.predictors[index].column]),
  );
  const mapName = (column: string): string =>
    column === response ? next.model.response : (newNames.get(column) ?? column);
  const isAppended = isDeepEqual(previous.edits, next.edits.slice(0, previous.edits.length));
  const newEdits = isAppended ? next.edits.slice(previous.edits.length) : [];
  const mapLevel: LevelMapper = (column, level) =>
    newEdits.reduce(
      (label, edit) =>
        edit.kind === 'levels' && [column, mapName(column)].includes(edit.column)
          ? createLabelMapper(edit.levels)(label)
          : label,
      level,
    );
  // An ordinal model's threshold is named after two classes: "low|high".
  const mapParameter = (name: string): string => {
    const classes = name.split('|').map((level) => mapLevel(response, level));
    if (classes.length === 2 && classes.join('|') !== name) return classes.join('|');
    return equation || newNames.size === 0 ? name : mapTermName(name, newNames, mapLevel);
  };
  const mapQuantity = (quantity: AnswerQuantity): AnswerQuantity => ({
    ...quantity,
    parameter: quantity.parameter && mapParameter(quantity.parameter),
    class: quantity.class && mapLevel(response, quantity.class),
    values: quantity.values?.map(({ column, value }) => ({
      column: mapName(column),
      value: typeof value === 'string' ? mapLevel(column, value) : value,
    })),
  });
  return questions.map((question) =>
    question.kind === 'number' && question.key
      ? { ...question, key: { ...question.key, quantity: mapQuantity(question.key.quantity) } }
      : question,
  );
}
