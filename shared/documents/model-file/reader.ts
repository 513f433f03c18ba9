import * as z from 'zod';
import type { PortableModel } from '../../analysis/prediction/portable-model';
import { findFirstIndex } from '../../base/find-first-index';
import type { FileRef, Files } from '../../base/files';
import { formatCount } from '../../base/format';
import { InputError } from '../../base/notice';
import { fittedModelSchema, storedColumnsSchema } from '../../estimators/fitted-model/fitted-model-schema';
import { getFamily } from '../../families/registry';
import { levelSchema } from '../../table/data-spec';
import { migrateModel } from '../migrations/model-version-1';
import { isModelFile, readModelText } from './signature';
import { computeModelChecksum, MODEL_FORMAT, MODEL_VERSION } from './writer';

/** Several times the size of a model with the maximum number of terms. */
const MAX_MODEL_BYTES = 20_000_000;

const indexSchema = z.int().min(0);
const envelopeSchema = z.object({
  checksum: z.string().optional(),
  threshold: z.number().min(0).max(1).optional(),
  training: z.object({
    name: z.string(),
    rowsUsed: indexSchema,
    status: z.enum(['converged', 'separated', 'iteration-limit']),
    columnCount: indexSchema,
    positions: z.array(indexSchema),
    responsePosition: indexSchema,
    renames: z.array(z.object({ name: z.string(), original: z.string() })).optional(),
    filter: z.string().optional(),
    computedRoles: z.object({ inputs: z.array(z.string()), columns: storedColumnsSchema }).optional(),
    recodings: z.array(z.object({ column: z.string(), levels: z.array(levelSchema) })).optional(),
    missingCodes: z.array(z.string()).optional(),
    columnMissingCodes: z.array(z.object({ column: z.string(), codes: z.array(z.string()) })).optional(),
  }),
});

const createDamagedModelError = (location: string, cause: string): InputError =>
  new InputError(
    'model-damaged',
    `${location}: the model is damaged: ${cause}. Try another copy, or save it again.`,
  );

/** Whether `text` is valid JSON or a prefix of valid JSON. */
function isJsonPrefix(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as Error;
    return (
      /^[^"]*end of/i.test(message) || Number(/ at position (\d+)[^"]*$/.exec(message)?.[1]) >= text.length
    );
  }
}

function parseJson(name: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch {
    // `JSON.parse` does not always report a position, so bisect for the shortest invalid prefix of lines.
    const lines = text.trimEnd().split(/(?<=\n)/);
    const invalidLineIndex = findFirstIndex(
      lines.length,
      (last) => !isJsonPrefix(lines.slice(0, last + 1).join('')),
    );
    const cause =
      invalidLineIndex < lines.length
        ? 'this line is not valid JSON'
        : 'it ends too soon, as a copy that did not finish would';
    throw createDamagedModelError(
      `${name}, line ${formatCount(Math.min(invalidLineIndex + 1, lines.length))}`,
      cause,
    );
  }
}

function validateContent<Value>(name: string, schema: z.ZodType<Value>, content: unknown): Value {
  const parsed = schema.safeParse(content, { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.path.length === 0) throw createDamagedModelError(name, issue.message);
  const problem =
    issue.input === undefined
      ? 'is missing'
      : issue.code === 'invalid_type'
        ? `should be of type ${issue.expected}`
        : 'has a value that is not allowed';
  throw createDamagedModelError(name, `${z.core.toDotPath(issue.path)} ${problem}`);
}

function findInconsistency(model: PortableModel): string | null {
  const { recipe, training, basis, dispersion, residualDegreesOfFreedom } = model;
  const { positions, responsePosition, columnCount } = training;
  const allPositions = training.computedRoles ? positions : [...positions, responsePosition];
  if (
    positions.length !== recipe.variables.length ||
    new Set(allPositions).size < allPositions.length ||
    allPositions.some((position) => position >= columnCount)
  ) {
    return 'training.positions does not give each variable a column of its own';
  }
  if (
    recipe.variables.some(({ levels, range }) => (levels ? range : !range || range.minimum > range.maximum))
  ) {
    return 'a variable’s range does not suit its kind';
  }
  const lacksDegreesOfFreedom =
    basis.whitening &&
    dispersion !== null &&
    getFamily(recipe.spec).dispersion === 'estimated' &&
    residualDegreesOfFreedom === 0;
  return lacksDegreesOfFreedom ? 'it has errors but no residual degree of freedom' : null;
}

function hasValidChecksum(content: object, checksum: string): boolean {
  try {
    return computeModelChecksum(content) === checksum;
  } catch {
    // `JSON.stringify` overflows the stack only on nesting far deeper than a valid model's.
    return false;
  }
}

const createNotAModelError = (name: string): InputError =>
  new InputError(
    'not-a-model',
    `${name} is not a Slopewise model, or its start is damaged: it lacks "format": "${MODEL_FORMAT}".`,
  );

export async function readModelFile(files: Files, file: FileRef): Promise<PortableModel> {
  const { name } = file;
  if (file.size === 0) throw createDamagedModelError(name, 'the file is empty');
  if (!(await isModelFile(files, file))) throw createNotAModelError(name);
  if (file.size > MAX_MODEL_BYTES) {
    throw new InputError(
      'model-too-large',
      `${name} is past the limit of ${MAX_MODEL_BYTES / 1e6} MB for a model file.`,
    );
  }
  const content = parseJson(name, await readModelText(files, file));
  if (content.format !== MODEL_FORMAT) throw createNotAModelError(name);
  if (typeof content.version === 'number' && content.version > MODEL_VERSION) {
    const message = `${name} needs a newer version of Slopewise: it is in model format ${content.version}, and this version reads format ${MODEL_VERSION}.`;
    throw new InputError('model-newer', message);
  }
  if (content.version !== 1 && content.version !== MODEL_VERSION)
    throw createDamagedModelError(name, 'its version is missing or unknown');

  const { checksum, ...envelope } = validateContent(name, envelopeSchema, content);
  const model = { ...envelope, ...validateContent(name, fittedModelSchema, migrateModel(content)) };
  const inconsistency = findInconsistency(model);
  if (inconsistency) throw createDamagedModelError(name, inconsistency);
  if (checksum !== undefined && !hasValidChecksum(content, checksum)) {
    throw new InputError(
      'model-damaged',
      `${name}: the model is damaged: its content is not as it was saved. If you changed it on purpose, delete its "checksum" line.`,
    );
  }
  return model;
}
