import { expect, test } from 'vitest';
import { parseThetaSheet } from '#shared/analysis/check-theta/theta-sheet';
import { parseTheta } from '#shared/analysis/run/parse-theta';

test.each([
  ['one quoted column', 'student,theta\nAda,"-0.75, 0.06"\n'],
  ['no final line break', 'student,theta\nAda,-0.75 0.06'],
  ['unquoted commas', 'student,theta\nAda,np.array([-0.75, 0.06])\n'],
  ['unquoted commas before other columns', 'theta,student,group\n-0.75,0.06,Ada,7\n'],
  ['unnamed columns after θ', 'student,theta,,\r\nAda,-0.75,0.06,\r\n,,,\r\n'],
  ['a column for each value, out of order', 'Student,Theta_1,Theta_0,mark\nAda,0.06,-0.75,9\n'],
  ['subscripts', 'student\tθ₁\tθ₀\nAda\t0.06\t−0.75\n'],
  ['other names', 'student,intercept,slope\nAda,-0.75,0.06\n'],
  ['semicolons and decimal commas', 'sep=;\nstudent;theta0;theta1\nAda;-0,75;0,06\n'],
  ['decimal commas in one cell', 'student;theta\nAda;-0,75 0,06\n'],
  ['a MATLAB vector among semicolons', 'student;theta\nAda;[-0.75; 0.06]\n'],
  [
    'Octave’s output in a cell of several lines',
    'student,theta\nAda,"theta =\n\n  -0.750000\n   0.060000\n"\n',
  ],
  ['R’s output in a cell of several lines', 'student,theta\nAda,"(Intercept)  x\r\n -0.75  0.06"\n'],
  [
    'an online form',
    'Homework 1,,,\nTimestamp,Name,Student ID,Your theta\n2027-01-01,A. L.,Ada,-7.5e-1 6e-2\n',
  ],
])('a sheet with %s is read', (_, text) => {
  const entries = parseThetaSheet(text, 'answers.csv');
  expect(entries.map(({ student, theta }) => [student, parseTheta(theta, 2)])).toEqual([
    ['Ada', [-0.75, 0.06]],
  ]);
});

test('IDs stay text, and a short row or an unclosed quote spares the other rows', () => {
  const entries = parseThetaSheet('student,theta\n007,1 2\nNA\n#3,"1 2\n1e3,3 4\n', 'answers.csv');
  expect(entries.map(({ student }) => student)).toEqual(['007', 'NA', '#3', '1e3']);
});
