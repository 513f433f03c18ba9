import { limits } from '../base/limits';
import { InputError, type Fix, type Notice } from '../base/notice';
import type { ModelVariable } from '../formula/term-spec';
import { transformsByName, type TransformName } from '../formula/transforms';
import type { Column, Table } from '../table/table';
import {
  listDistinctValues,
  findColumn,
  isIdentifier,
  createRemovePredictorFix,
  formatShortList,
  parseColumnValue,
  formatColumnValue,
} from './columns';
import type { DesignInfo } from './design-info';
import type { DesignChange, DesignSpec, Predictor } from './design-spec';
import { describeInvalidValues } from './select-rows';
import { createErrorExpression, getErrorColumn } from './response-errors';

export function checkTransform(
  column: Column,
  rows: Int32Array | null,
  transform: TransformName,
  change: Partial<DesignSpec>,
): void {
  const { noun, isInDomain: accepts, domain } = transformsByName[transform];
  const invalidValues = describeInvalidValues(column, rows, accepts);
  if (!invalidValues) return;
  throw new InputError<DesignChange>(
    'outside-domain',
    `A ${noun} needs values ${domain}, but ${invalidValues}.`,
    [{ label: `Use ${column.name} without the ${noun}`, change: { model: change } }],
  );
}

/** The change that resets a predictor to its raw column. */
const createRawPredictorChange = (spec: DesignSpec, predictor: Predictor): Partial<DesignSpec> => ({
  predictors: spec.predictors.map((other) => (other === predictor ? { column: other.column } : other)),
});

const createReferenceFix = (
  spec: DesignSpec,
  predictor: Predictor,
  reference: string,
): Fix<DesignChange> => ({
  label: `Compare with ${reference}`,
  change: {
    model: {
      predictors: spec.predictors.map((other) => (other === predictor ? { ...other, reference } : other)),
    },
  },
});

function listLevels(
  column: Column,
  predictor: Predictor,
  spec: DesignSpec,
  rows: Int32Array | null,
  allowsUniqueLevels: boolean,
): string[] {
  const { name } = column;
  const values = listDistinctValues(column, rows, limits.levels + 1);
  const asNumber = {
    label: `Use ${name} as a number`,
    change: { model: createRawPredictorChange(spec, predictor) },
  };
  const fixes: Fix<DesignChange>[] = [
    createRemovePredictorFix(spec, predictor.column),
    ...(column.levels ? [] : [asNumber]),
  ];
  if (values.length > limits.levels) {
    const hint = column.kind === 'label' ? ' It looks like an ID or free text.' : '';
    const message = `${name} has more than ${limits.levels} different values, the limit for a category.${hint}`;
    throw new InputError('too-many-levels', message, fixes);
  }
  if (values.length > 2 && values.length === (rows ?? column.values).length && !allowsUniqueLevels) {
    const message = `${name} is different in every row, like an ID. As a category it would fit each row exactly and explain nothing.`;
    throw new InputError('id-column', message, fixes);
  }

  const levels = values.map((value) => formatColumnValue(column, value));
  if (predictor.reference === undefined) return levels;
  const reference = parseColumnValue(column, predictor.reference);
  const referenceIndex = values.indexOf(reference);
  if (referenceIndex >= 0) return [levels[referenceIndex], ...levels.toSpliced(referenceIndex, 1)];
  // The level may be absent from these rows alone, as from a training fold.
  if (column.values.indexOf(reference) >= 0) return levels;
  throw new InputError<DesignChange>(
    'unknown-level',
    `${name} has no level “${predictor.reference}” to compare with. Its levels are ${formatShortList(levels)}.`,
    [createReferenceFix(spec, predictor, levels[0])],
  );
}

/** Validates a predictor and finds its levels in `rows`. Its range is filled in later, from the moments. */
export function describeVariable(
  table: Table,
  spec: DesignSpec,
  predictor: Predictor,
  rows: Int32Array | null,
  allowsUniqueLevels: boolean,
): ModelVariable {
  const column = findColumn(table, predictor.column);
  const { name } = column;
  const { transform } = predictor;
  if (column === findColumn(table, spec.response)) {
    const message = `${name} is the response, so it cannot also be a predictor.`;
    throw new InputError('response-as-predictor', message, [
      createRemovePredictorFix(spec, predictor.column),
    ]);
  }
  if (column.levels || predictor.categorical) {
    if (!transform)
      return {
        column: name,
        kind: 'category',
        levels: listLevels(column, predictor, spec, rows, allowsUniqueLevels),
      };
    throw new InputError<DesignChange>(
      'transformed-category',
      `${name} is a category, which has no ${transformsByName[transform].noun}.`,
      [{ label: `Use ${name} as it is`, change: { model: createRawPredictorChange(spec, predictor) } }],
    );
  }
  if (transform) checkTransform(column, rows, transform, createRawPredictorChange(spec, predictor));
  return { column: name, kind: column.kind === 'date' ? 'date' : 'number', ...(transform && { transform }) };
}

/** Warns where the selected reference level has no row in the fit, so that the first level replaces it. */
export const listReferenceNotices = (table: Table, { spec, variables }: DesignInfo): Notice<DesignChange>[] =>
  spec.predictors.flatMap(({ column: name, reference }, index) => {
    const used = variables[index].levels?.[0];
    if (reference === undefined || used === undefined) return [];
    const column = findColumn(table, name);
    if (parseColumnValue(column, used) === parseColumnValue(column, reference)) return [];
    const message = `No row in the fit has the level “${reference}” of ${column.name}, so the reference level is “${used}”.`;
    return {
      code: 'unused-reference',
      severity: 'warning' as const,
      message,
      fixes: [createReferenceFix(spec, spec.predictors[index], used)],
    };
  });

export const listIdentifierNotices = (table: Table, spec: DesignSpec): Notice<DesignChange>[] =>
  spec.predictors
    .filter(({ column }) => isIdentifier(findColumn(table, column)))
    .map(({ column }) => ({
      code: 'id-column',
      severity: 'warning',
      message: `${column} looks like an ID: it names the rows and measures nothing, so its coefficient is unlikely to mean anything.`,
      fixes: [createRemovePredictorFix(spec, column)],
    }));

/** Throws unless every weight, or every number of trials, in these rows is valid. */
export function checkRowWeights(
  table: Table,
  spec: DesignSpec,
  rows: Int32Array | null,
  role: 'weights' | 'trials',
): void {
  const name = spec[role];
  if (name === undefined) return;
  const isValid = (value: number): boolean => value > 0 && (role === 'weights' || Number.isInteger(value));
  const error =
    describeInvalidValues(findColumn(table, name), rows, isValid) ??
    (spec.weightsAreSigma &&
      describeInvalidValues(
        getErrorColumn(table, createErrorExpression(spec)),
        rows,
        (value) => value > 0 && value < Infinity,
      ));
  if (!error) return;
  if (spec.weightsAreSigma) {
    throw new InputError<DesignChange>(
      'bad-sigma',
      `A standard deviation must be finite and above 0, but ${error}. Correct that cell, or exclude its row.`,
      [{ label: 'Fit without error bars', change: { model: { weights: undefined } } }],
    );
  }
  const rule = role === 'weights' ? 'Weights must be numbers' : 'Trials must be whole numbers';
  throw new InputError<DesignChange>(`bad-${role}`, `${rule} of zero or more, but ${error}.`, [
    { label: `Fit without ${role}`, change: { model: { [role]: undefined } } },
  ]);
}
