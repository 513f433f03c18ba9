/** `write-homework DIRECTORY FAMILY [resample]` writes an assignment on 100 simulated rows, and 100 submissions. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyModelChange, applyRunChange } from '#shared/documents/workspace/changes';
import { simulateCsv } from '../support/engine/csv-request';
import { createHomework } from '../support/homework';

const [directory, family, studentData] = process.argv.slice(2);
const csv = simulateCsv('x,z,y', 100, (noise) => {
  const [x, z] = [noise(), noise()];
  const y = x + z + noise();
  return [x, z, family === 'logistic' ? Number(y > 0) : y];
});
const { workspace, handIn, saveWorkbook } = await createHomework({
  csv,
  family,
  iterations: 1500,
  studentData,
});
mkdirSync(join(directory, 'returned'), { recursive: true });
writeFileSync(join(directory, 'homework.slopewise'), await saveWorkbook(workspace));
for (let index = 0; index < 100; index++) {
  // Every number is wrong, which is the slowest case, since the usual mistakes are then simulated.
  const answers = { slope: String(50 + index), step: String(50 + index), convex: '1', why: 'It is a bowl.' };
  const goals = {
    1: [(state) => applyRunChange(state, { learningRate: 0.5 + index / 1000, iterations: 50 })],
    2: [(state) => applyModelChange(state, { predictors: [{ column: 'x' }, { column: 'z' }] })],
  };
  writeFileSync(join(directory, 'returned', `${index}.submission`), handIn(`s${index}`, { answers, goals }));
}
