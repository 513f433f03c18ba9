import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createGradebook } from '#shared/documents/marking/gradebook';
import { changeManualMark } from '#shared/documents/marking/marking';
import { createHomework, rightAnswers } from '../support/homework';
import { createSandbox } from './slopewise';

test('grade prints the marks, honours manual ones, and lists the files that do not count', async () => {
  const { workspace, handOut, handIn, markFiles, saveWorkbook } = await createHomework();
  const ada = handIn('Ada', { answers: { ...rightAnswers, why: 'A bowl.' } });
  const { key } = createGradebook(await markFiles({ ada })).rows[0].marks[3];
  const marking = changeManualMark({}, key, { points: 1.5, comment: 'Say why it is a bowl.' });
  const { run, runJson, runExpectingError, resolvePath } = createSandbox({
    'homework.slopewise': await saveWorkbook({ ...workspace, marking }),
    'hand-out.slopewise': await saveWorkbook(handOut),
  });
  mkdirSync(resolvePath('returned/Ada Lovelace_1'), { recursive: true });
  const contents = {
    'Ada Lovelace_1/ada.submission': ada,
    'late.zip': zipSync({ 'x.submission': handIn('=1+1\x1b[2J', { answers: { step: '2.88' } }) }),
    'old.submission': handIn('old', { answers: rightAnswers, assignment: { fingerprint: 'abc-0' } }),
    'essay.pdf': '%PDF-',
  };
  for (const [name, content] of Object.entries(contents))
    writeFileSync(resolvePath(`returned/${name}`), content);
  symlinkSync(resolvePath('returned'), resolvePath('returned/loop'), 'junction');

  const { status, stdout, stderr } = run('grade homework.slopewise returned --feedback returned/feedback');
  expect(status).toBe(0);
  expect(stdout).toBe(`student,Q1,Q2,Q3,Q4,Goal 2,Goal 3,total,out_of,unmarked
'=1+1\\u001b[2J,0,0,0,0,0,0,0,8,0
Ada,1,2,1,1.5,0,0,5.5,8,0
`);
  expect(stderr).toMatch(
    /\(stray\): essay\.pdf[^]*\(outdated\): old\.submission[^]*2 students\. 2 files not counted\./,
  );
  expect(readdirSync(resolvePath('returned/feedback'))).toEqual(['=1+1 [2J.html', 'Ada.html']);
  expect(readFileSync(resolvePath('returned/feedback/Ada.html'), 'utf8')).toMatch(
    /5\.5 of 8[^]*Say why it is a bowl/,
  );

  const { items, students, notCounted } = runJson(
    'grade homework.slopewise returned --feedback returned/feedback --accept-outdated',
  );
  expect(students.map(({ total }) => total)).toEqual([0, 5.5, 4]);
  expect(items[1].wrongAnswers).toEqual([{ count: 1, answers: ['2.88'], mistakes: ['Missing 1/m'] }]);
  expect(notCounted).toMatchObject([{ file: 'essay.pdf', kind: 'stray' }]);

  expect(runExpectingError('grade hand-out.slopewise returned')).toContain('holds no key');
  expect(runExpectingError('grade homework.slopewise absent')).toContain('no such file');
  expect(run('grade homework.slopewise returned/essay.pdf')).toMatchObject({ status: 1, stdout: '' });
});
