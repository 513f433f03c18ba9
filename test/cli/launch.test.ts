import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandPath, createSandbox } from './slopewise';

test('predictions that threads print are complete and in order', () => {
  const cases = Array.from({ length: 620_000 }, (_, row) => row);
  const { resolvePath, run } = createSandbox({
    'line.csv': 'x,y\n0,1\n1,3\n2,4\n',
    'cases.csv': `x\n${cases.join('\n')}\n`,
  });
  run('fit line.csv --save line.json');
  const args = [commandPath, 'predict', resolvePath('line.json'), resolvePath('cases.csv')];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'latin1', maxBuffer: Infinity });
  const lines = stdout.trimEnd().split('\n').slice(1);
  const isCorrect = (line, x) => {
    const [input, value] = line.split(',', 2).map(Number);
    return input === x && Math.abs(value - (7 / 6 + 1.5 * x)) < 1e-6;
  };
  expect(lines.length).toBe(cases.length);
  expect(lines.findIndex((line, x) => !isCorrect(line, x))).toBe(-1);
});
