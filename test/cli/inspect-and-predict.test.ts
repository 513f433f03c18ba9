import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandPath, expectAsPrinted, createSandbox, getEstimates } from './slopewise';

const line = { 'line.csv': 'x,y\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n' };

describe('inspect', () => {
  const files = { 'a.csv': 'Survey of 2024\n\ntown;rent\nAyr;410,5\nEly;NA\nAyr;620,25\n' };

  it('states each guess, then the columns and the first rows', () => {
    const { status, stdout } = createSandbox(files).run('inspect a.csv');
    expect(status).toBe(0);
    for (const pattern of [
      /3 rows, 2 columns/,
      /Separator +semicolons/,
      /Decimal mark +comma/,
      /Header +line 3/,
    ]) {
      expect(stdout).toMatch(pattern);
    }
    expect(stdout).toMatch(/town +category +0 +2 levels: Ayr and Ely\nrent +number +1 +410\.5 to 620\.25/);
    expect(stdout).toMatch(/3 +Ayr +620\.25/);
  });

  it('gives the same as JSON', () => {
    expect(createSandbox(files).runJson('inspect a.csv')).toMatchObject({
      rowCount: 3,
      columns: [
        { name: 'town', type: 'category', levels: ['Ayr', 'Ely'] },
        { name: 'rent', type: 'number', missingCount: 1, mean: 515.375 },
      ],
      sources: [{ name: 'a.csv', separator: 'semicolon', headerLine: 3 }],
    });
  });

  it.for([
    ['--header', '2020,2021\n1,2\n3,4\n', { rowCount: 2, columns: [{ name: '2020' }, { name: '2021' }] }],
    ['--no-header', 'a,b\na,c\nd,c\n', { rowCount: 3, hasHeader: false }],
    ['--separator ; --decimal ,', '1,500;2\n3,250;4\n', { columns: [{ maximum: 3.25 }, {}] }],
    ['--missing -999', 'a,b\n-999,1\n2,3\n', { columns: [{ missingCount: 1 }, { missingCount: 0 }] }],
    [
      '--encoding windows-1252',
      Buffer.from('größe,b\n1,2\n', 'latin1'),
      { columns: [{ name: 'größe' }, {}] },
    ],
    ['--skip 1 --last-line 3', '9,9\n1,2\n3,4\n5,6\n', { rowCount: 2, columns: [{ maximum: 3 }, {}] }],
    ['--column-type zip=category', 'zip,b\n7,1\n7,2\n8,3\n', { columns: [{ levels: ['7', '8'] }, {}] }],
    [
      '--similar-levels merge',
      'a,b\nYes,1\nyes,2\nYes,3\nNo,4\n',
      { columns: [{ levels: ['No', 'Yes'] }, {}] },
    ],
  ])('obeys %s', ([options, content, expected]) => {
    expect(createSandbox({ 'a.txt': content }).runJson('inspect a.txt', options)).toMatchObject(expected);
  });
});

describe('predict', () => {
  function createSandboxWithModel(files) {
    const sandbox = createSandbox({ ...line, ...files });
    sandbox.run('fit line.csv --save model.json');
    return sandbox;
  }

  it('gives the intervals that R gives', () => {
    const [prediction] = createSandboxWithModel({ 'new.csv': 'X\n2.5\n' }).runJson(
      'predict model.json new.csv',
    ).predictions;
    expectAsPrinted(
      [prediction.value, ...prediction.confidenceInterval, ...prediction.predictionInterval],
      '2.45000000, 2.04181452, 2.85818548, 1.53726952, 3.36273048',
    );
  });

  it('prints the file’s columns and the predictions, with warnings kept out of the CSV', () => {
    const { status, stdout, stderr } = createSandboxWithModel({ 'new.csv': 'who,x\n=1+1,2\nBo,\n' }).run(
      'predict model.json new.csv',
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/^who,x,prediction,.*\n'=1\+1,2,2\.0(2|199).*\nBo,,,.*missing.*\n$/);
    expect(stderr).toMatch(/^Warning: 1 row/);
  });

  it('takes import overrides, as fit does', () => {
    const { runJson } = createSandboxWithModel({
      'new.csv': 'x;y\n1,000;1,100\n2,000;2,200\n3,000;2,700\n4,000;3,800\n',
    });
    expectAsPrinted(getEstimates(runJson('fit new.csv --decimal comma')), '0.300000, 0.860000');
    expect(runJson('predict model.json new.csv --decimal comma').predictions[0].value).toBeCloseTo(1.16, 12);
  });

  it('keeps the missing codes of training, unless it is given others', () => {
    const { run, runJson } = createSandbox({
      'a.csv': `${line['line.csv']}-999,5\n`,
      'new.csv': 'x\n-999\n1\n',
    });
    run('fit a.csv --missing=-999 --save model.json');
    const predictValues = (args) =>
      runJson('predict model.json new.csv', args).predictions.map(({ value }) => value);
    expect(predictValues('')).toEqual([null, expect.closeTo(1.16, 12)]);
    expect(predictValues('--missing 1')).toEqual([expect.closeTo(0.3 - 0.86 * 999, 9), null]);
  });

  it('asks whether 1,5 is one number, where the predictor has decimals', () => {
    const { run, runJson, runExpectingError } = createSandbox({
      'a.csv': 'x,y\n0.5,1\n1,2\n2,4\n',
      'new.csv': '1,5\n2,5\n',
    });
    run('fit a.csv --save model.json');
    expect(runExpectingError('predict model.json new.csv')).toMatch(/“1,5” is ambiguous[^]*--decimal comma/);
    expect(runJson('predict model.json new.csv --decimal comma').predictions[0].value).toBeCloseTo(3, 12);
  });

  it('exits without an error when its reader closes the pipe', async () => {
    const { directory } = createSandboxWithModel({ 'many.csv': `x\n${'2.5\n'.repeat(50_000)}` });
    const child = spawn(process.execPath, [commandPath, 'predict', 'model.json', 'many.csv'], {
      cwd: directory,
    });
    let errorOutput = '';
    child.stderr.on('data', (text) => (errorOutput += text));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([await once(child, 'close'), errorOutput]).toEqual([[0, null], '']);
  });
});

it('reads a pipe, and puts its rows in the script', ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no /dev/stdin');
  const { directory, resolvePath } = createSandbox();
  const pipeline = 'printf "1 3\\n2 5\\n3 7\\n" | "$0" "$1" fit /dev/stdin --script fit.R';
  const { stdout } = spawnSync('sh', ['-c', pipeline, process.execPath, commandPath], { cwd: directory });
  expect(String(stdout)).toContain('y = 1 + 2·x1');
  expect(readFileSync(resolvePath('fit.R'), 'utf8')).toContain('data$y <- c(3, 5, 7)');
});
