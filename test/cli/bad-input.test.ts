import { existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findPageKey } from '#shared/documents/hand-out/workbook-slot';
import { commandPath, createSandbox } from './slopewise';

const LINE = 'x,y\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n';
const files = {
  'line.csv': LINE,
  'ragged.dat': '1 2\n3 4\n5\n6 7\n',
  'ax.dat': '1\n2\n3\n',
  'ay.dat': '1\n2\n',
  'empty.dat': '',
  'work.slopewise': 'Slopewise workbook\0\n',
  'classes.csv': 'x,y\n1,0\n2,1\n3,0\n4,1\n',
  'stray.csv': 'x,y\n1,2\n2,3\noops,5\n4,4\n5,8\n6,9\n',
  'cut.json': '{\n  "format": "slopewise-model",\n  "version": 1,\n',
};

describe('an input error names its cause, and exits with 1', () => {
  it.for([
    ['fit absent.dat', /absent\.dat: there is no such file/],
    ['inspect .', /it is a folder/],
    ['fit empty.dat', /empty\.dat.*empty/],
    ['fit ragged.dat', /ragged\.dat, line 3/],
    ['fit ax.dat ay.dat', /ax\.dat.*3.*ay\.dat.*2/],
    ['fit stray.csv', /line 4.*oops[^]*--strays-missing x/],
    ['fit line.csv --y z', /no column named “z”.*x and y/],
    ['fit line.csv --log x --sqrt x', /both --log and --sqrt/],
    ['fit line.csv --degree 9', /fewer rows than terms[^]*--ridge 1/],
    ['fit classes.csv --solver normal', /no closed form[^]*--solver newton/],
    ['fit line.csv --solver gradient --start 1,2,3', /3 values.*2 terms[^]*without --start/],
    ['fit line.csv --solver simplex', /simplex.*auto, normal/],
    ['fit line.csv --alpha -1', /--alpha.*above 0/],
    ['fit line.csv --alpha 1e999', /--alpha.*above 0/],
    ['fit line.csv --iterations 1.5', /--iterations.*whole number/],
    ['fit line.csv --iterations 2e7', /limit of 10,000,000/],
    ['fit line.csv --start 1,,2', /--start.*numbers/],
    ['fit line.csv --encoding klingon', /klingon/],
    ['fit line.csv --alhpa 1', /Did you mean --alpha/],
    ['fit line.csv --script fit.js', /\.m, \.py or \.R/],
    ['fit line.csv --report out.pdf', /writes HTML/],
    ['fit line.csv --save nowhere/model.json', /nowhere.model\.json: its folder does not exist/],
    ['fit line.csv --save a.html --report ./a.html', /two outputs/],
    ['fit', /missing required argument/],
    ['predict cut.json line.csv', /cut\.json, line 3.*damaged/],
    ['predict line.csv cut.json', /cut\.json is a saved model.*predict MODEL FILE/],
    ['predict line.csv line.csv', /line\.csv is not a Slopewise model/],
    ['fit work.slopewise', /work\.slopewise is damaged/],
    ['web line.csv', /must end in \.html/],
  ])('%s', ([args, message]) => {
    const { runExpectingError, directory } = createSandbox(files);
    expect(runExpectingError(args)).toMatch(message);
    expect(readdirSync(directory).sort()).toEqual(Object.keys(files).sort());
  });
});

describe('an output never replaces data', () => {
  it.for(['--save ./line.csv', '--report link.html', '--script link.py'])('%s', (output) => {
    const { runExpectingError, resolvePath } = createSandbox(files);
    for (const link of ['link.html', 'link.py']) linkSync(resolvePath('line.csv'), resolvePath(link));
    expect(runExpectingError('fit line.csv', output)).toMatch(/it is the data being read/);
    expect(readFileSync(resolvePath('line.csv'), 'utf8')).toBe(LINE);
  });

  it('not even when the model’s name is forgotten', () => {
    const { runExpectingError, resolvePath } = createSandbox(files);
    expect(runExpectingError('fit --save line.csv classes.csv')).toMatch(/named like data/);
    expect(readFileSync(resolvePath('line.csv'), 'utf8')).toBe(LINE);
  });
});

describe('a file’s text cannot inject terminal commands', () => {
  const name = 'a\x1b[2J\x9b31m\u202eb';
  const rows = Array.from({ length: 200 }, (_, row) => `${row},${row % 7}\n`).join('');
  const controlCharacterFiles = { 'a.csv': `"${name}",y\n${rows}` };

  it.for(['inspect a.csv', 'fit a.csv', 'fit a.csv --json', 'fit a.csv --y z', `fit a.csv --solver ${name}`])(
    '%j',
    (args) => {
      const { stdout, stderr } = createSandbox(controlCharacterFiles).run(args);
      expect(stdout + stderr).toMatch(/31m/);
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    },
  );
});

describe('web', () => {
  const builtPath = join(dirname(commandPath), '../web/slopewise.html');

  it('writes the one-file edition, and preserves another page of that name', ({ skip }) => {
    skip(!existsSync(builtPath), 'the web edition has not been built');
    const { run, resolvePath } = createSandbox({ 'slopewise.html': 'a lesson' });
    expect(run('web --no-open').stdout).toContain(resolvePath('slopewise-2.html'));
    const [written, original] = [resolvePath('slopewise-2.html'), builtPath].map((file) =>
      readFileSync(file, 'utf8'),
    );
    expect(findPageKey(written)).not.toBe(findPageKey(original));
    expect(written.replace(findPageKey(written), findPageKey(original)) === original).toBe(true);
    expect(run('web --no-open').stdout).toContain(resolvePath('slopewise-2.html'));
    expect(findPageKey(readFileSync(resolvePath('slopewise-2.html'), 'utf8'))).toBe(findPageKey(written));
    expect(readFileSync(resolvePath('slopewise.html'), 'utf8')).toBe('a lesson');
  });
});

it('explains an index column and a constant response once each, and correctly', () => {
  const { stdout } = createSandbox({ 'flat.csv': ',x,y\n0,1,5\n1,2,5\n2,4,5\n3,7,5\n' }).run('fit flat.csv');
  expect(stdout).toContain('is a label');
  expect(stdout).not.toContain('names the rows');
  expect(stdout).toContain('The response never varies');
});
