import { expect, test } from 'vitest';
import { createSandbox, resolveExamplePath } from './slopewise';

// For x = 1 2 3 4 and y = 1.1 2.2 2.7 3.8, two steps at α = 0.1 give (0.2855, 0.83875), worked by hand.
// With 2/m in the gradient they give (0.49, 1.44) and then (0.162, 0.475).
const data = [resolveExamplePath('small-linear.dat')];
const twoSteps = '--answers answers.csv --alpha 0.1 --iterations 2';

test('check gives each student a status and the mistakes that reproduce their θ', () => {
  const { runJson, run } = createSandbox({
    'answers.csv': `student,theta
Ada,"[0.2855, 0.83875]"
Ben,0.16200 0.47500
Cy,9.1234 5.4321
Di,no idea
Ed,0.2855
Flo,
Gus,0 1
\x1b[2J=Hal,0.2855,0.83875
`,
  });
  const { results, exitStatus } = runJson('check', data, twoSteps, '--no-scale');
  expect(exitStatus).toBe(0);
  expect(results.map(({ student, status, mistakes }) => [student, status, mistakes])).toEqual([
    ['Ada', 'correct', []],
    ['Ben', 'mistake', ['two-over-m']],
    ['Cy', 'unknown', []],
    ['Di', 'unreadable', []],
    ['Ed', 'unreadable', []],
    ['Flo', 'unreadable', []],
    ['Gus', 'unknown', []],
    ['\x1b[2J=Hal', 'correct', []],
  ]);
  const { stdout } = run('check', data, twoSteps, '--no-scale');
  expect(stdout).toMatch(/Ben +mistake +2\/m in the gradient/);
  expect(stdout).toContain('8 students: 2 correct, 1 with a usual mistake, 2 unknown and 3 unreadable.');
  expect(stdout).not.toContain('\x1b');
});

test('with scaling, θ is accepted in either unit unless --units requires one', () => {
  // With z = (x − 2.5) / √(5/3), two steps give θ₀ = 2.45 (1 − 0.9²) and θ₁ = 0.86 √(5/3) (1 − 0.925²).
  const { runJson } = createSandbox({
    'answers.csv': 'student;theta0;theta1\r\nAda;0,4655;0,16029\r\nBen;0,155094;0,124163\r\n',
  });
  const listStatuses = (options) =>
    runJson('check', data, twoSteps, options).results.map(({ status }) => status);
  expect(listStatuses('')).toEqual(['correct', 'correct']);
  expect(listStatuses('--units data')).toEqual(['mistake', 'correct']);
});

test('check reads the encoding that it is given, and runs to convergence without --iterations', () => {
  const { runJson } = createSandbox({
    'answers.csv': Buffer.from('student,theta\nZoë,0.3 0.86\n', 'latin1'),
  });
  const options = '--answers answers.csv --alpha 0.1 --no-scale';
  expect(runJson('check', data, options).notices).toMatchObject([{ code: 'answers-encoding' }]);
  expect(runJson('check', data, options, '--answers-encoding windows-1252')).toMatchObject({
    results: [{ student: 'Zoë', status: 'correct' }],
    notices: [],
  });
});

test('an error in the options or the header is not attributed to the students', () => {
  const { runExpectingError } = createSandbox({
    'answers.csv': 'student,theta\nAda,1 2\n',
    'bare.csv': '1,2\n',
  });
  expect(runExpectingError('check', data, twoSteps, '--start 1,2,3')).toContain('θ needs 2 values');
  expect(runExpectingError('check', data, '--answers bare.csv --alpha 0.1')).toContain('student and theta');
  expect(runExpectingError('check', data, '--answers answers.csv')).toContain('--alpha');
});
