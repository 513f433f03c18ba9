import type { CasePrediction } from '../../analysis/prediction/predict-case';
import type { Parameter } from '../../model/parameter-layout';
import { type AnswerQuantityName, answerQuantities } from './answer-quantities';
import { createId } from './assignment';
import type { AnswerQuantity, Question, Tolerance } from './question';
import { findParameter } from './question-references';

/** What a question about one model can refer to. */
export interface QuantityOptions {
  parameters: Parameter[];
  /** The classes of a model that predicts a probability for each. */
  classes: string[];
  /** The default case. */
  inputs: CasePrediction['inputs'];
}

/** Accepts any answer that is rounded to three significant digits. */
const DEFAULT_TOLERANCE: Tolerance = { kind: 'relative', value: 0.005 };

/** Keeps the term, case and step of `previous` that apply to `name`, and fills in the others. */
export function createQuantity(
  name: AnswerQuantityName,
  { parameters, classes, inputs }: QuantityOptions,
  previous?: AnswerQuantity,
): AnswerQuantity {
  const { source, hasParameter } = answerQuantities[name];
  if (source === 'prediction') {
    const values = inputs.map(({ variable: { column, levels }, value }) => {
      const entered = previous?.values?.find((entry) => entry.column === column)?.value;
      const isValid = levels ? levels.includes(entered as string) : typeof entered === 'number';
      return { column, value: isValid ? entered! : value };
    });
    return { name, values, class: classes.find((level) => level === previous?.class) ?? classes.at(0) };
  }
  const parameter =
    (previous && findParameter(parameters, previous)) ??
    parameters.find(({ isPenalised }) => isPenalised) ??
    parameters.at(0);
  return {
    name,
    ...(hasParameter && { parameter: parameter?.name, class: parameter?.class }),
    ...(source === 'run' && { steps: previous?.steps }),
  };
}

/** Keeps the texts and points of `previous`. The ID is new, since an answer of another kind does not apply. */
export function createQuestion(
  kind: Question['kind'],
  options: QuantityOptions,
  previous?: Question,
): Question {
  const base = { id: createId(), prompt: previous?.prompt ?? '', points: previous?.points ?? 1 };
  const key = { explanation: previous?.key?.explanation ?? '' };
  if (kind === 'text') return { ...base, kind, key };
  if (kind === 'choice') return { ...base, kind, choices: ['', ''], key: { ...key, choiceIndex: 0 } };
  const quantity = createQuantity('estimate', options);
  return { ...base, kind, key: { ...key, quantity, tolerance: DEFAULT_TOLERANCE } };
}
