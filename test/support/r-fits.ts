import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** training.csv or new.csv, which test/reference/r/expected.R simulates. */
export const resolveRDataPath = (name) => fileURLToPath(new URL(`../reference/r/${name}`, import.meta.url));

export const expectedByR = JSON.parse(readFileSync(resolveRDataPath('../r-expected.json'), 'utf8'));

/** Writes some columns of the training data to a file, whose default model predicts the last from the others. */
export function writeColumns(directory, names) {
  const lines = readFileSync(resolveRDataPath('training.csv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const path = join(directory, 'training.csv');
  writeFileSync(
    path,
    lines.map((cells) => `${names.map((name) => cells[lines[0].indexOf(name)])}\n`).join(''),
  );
  return path;
}
