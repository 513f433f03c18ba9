import { createName, listNames } from '../table/expressions/expression';
import { substituteNames } from '../table/expressions/differentiate';
import { formatExpression, formatName } from '../table/expressions/format-expression';
import { parseExpression } from '../table/expressions/parse-expression';

/** Common curves, as functions of x. */
export const equationPresets = [
  { label: 'Exponential decay', curve: 'a * exp(-k * x) + c' },
  { label: 'Exponential growth', curve: 'a * exp(k * x)' },
  { label: 'Power law', curve: 'a * x^b' },
  { label: 'Michaelis-Menten', curve: 'Vmax * x / (Km + x)' },
  { label: 'Four-parameter logistic', curve: 'bottom + (top - bottom) / (1 + (EC50 / x)^slope)' },
  { label: 'Gaussian peak', curve: 'height * exp(-(x - centre)^2 / (2 * width^2)) + base' },
  { label: 'Damped sine', curve: 'a * exp(-k * x) * sin(w * x + phase) + c' },
];

/** The equation of a preset's `curve`. A parameter whose name a column has gets a number. */
export function formatPreset(
  curve: string,
  response: string,
  predictor: string,
  columnNames: string[],
): string {
  const root = parseExpression(curve);
  const findFreeName = (name: string, suffix = 0): string =>
    columnNames.includes(name + (suffix || '')) ? findFreeName(name, suffix + 1) : name + (suffix || '');
  const names = new Map(
    listNames(root).map((name) => [name, createName(name === 'x' ? predictor : findFreeName(name))]),
  );
  return `${formatName(response)} = ${formatExpression(substituteNames(root, names))}`;
}
