import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { clickButton, locateLessonPanel, locateTextbox } from './support/classroom';
import { expect, resolveExampleFile, test } from './support/fixture';
import { submitAndWait } from './support/sidebar';

const locateGroup = (scope, name) => scope.getByRole('group', { name, exact: true });
const locateCheckbox = (scope, name) => scope.getByRole('checkbox', { name, exact: true });

/** A slope, a text answer and a goal, on a resample for each student. */
async function writeAssignment(app) {
  const { page } = app;
  const panel = locateLessonPanel(page);
  await locateCheckbox(page, 'Scale features').uncheck();
  await submitAndWait(app, 'α', 0.01);
  await submitAndWait(app, 'Steps', 50);
  await app.runCommand('notes');
  await panel.getByRole('tab', { name: 'Lesson' }).click();
  await clickButton(panel, 'Capture the first step');
  await clickButton(panel, 'Add a goal');
  await submitAndWait(app, 'Value', 0.01, locateGroup(panel, 'Condition 1'));
  for (const [index, prompt] of ['What is the slope?', 'Why does scaling help?'].entries()) {
    await clickButton(panel, 'Add a question');
    await locateTextbox(locateGroup(panel, `Question ${index + 1}`), 'Question').fill(prompt);
  }
  await locateGroup(panel, 'Question 2').getByLabel('Answer', { exact: true }).selectOption({ index: 2 });
  await panel.getByLabel('Mode', { exact: true }).selectOption({ index: 1 });
  await panel.getByLabel('Data', { exact: true }).selectOption({ index: 1 });
  await app.waitUntilIdle();
}

/** Starts as `studentId`, and returns the least-squares slope of their exported data. */
async function startAs(app, studentId) {
  await submitAndWait(app, 'Your student ID', studentId);
  const path = await app.withSaveDialog('data.csv', () => clickButton(app.page, 'Export my data…'));
  const [, ...lines] = readFileSync(path, 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.split(',').map(Number));
  const meanX = rows.reduce((sum, [x]) => sum + x, 0) / rows.length;
  const sumProducts = (column) => rows.reduce((sum, row) => sum + (row[0] - meanX) * row[column], 0);
  return (sumProducts(1) / sumProducts(0)).toPrecision(4);
}

async function handIn(app, name, answers) {
  for (const [index, answer] of answers.entries())
    await locateTextbox(locateGroup(app.page, `Question ${index + 1}`), 'Your answer').fill(answer);
  const work = app.page.getByRole('region', { name: 'Your work' });
  const path = await app.withSaveDialog(join('returned', `${name}.submission`), () =>
    clickButton(work, 'Hand in'),
  );
  await clickButton(work, 'Finish');
  return path;
}

test('a teacher writes an assignment, students hand it in, and the teacher marks it', async ({
  launch,
  directory,
}, { project }) => {
  const app = await launch(['heightx.dat', 'heighty.dat'].map(resolveExampleFile));
  const { page } = app;
  mkdirSync(join(directory, 'returned'));
  await writeAssignment(app);
  async function exportHandOut(name, button) {
    await app.runCommand('export-students');
    return app.withSaveDialog(name, () => clickButton(page.getByRole('dialog'), button));
  }
  async function openWorkbook(path) {
    await app.open(path);
    // A download does not count as saved.
    if (await page.getByRole('dialog').isVisible())
      await clickButton(page.getByRole('dialog'), 'I have the file');
  }
  const html = await exportHandOut('homework.html', 'Export');
  const handOutPath = await exportHandOut('hand-out.slopewise', 'Workbook only');
  const teacherPath = await app.withSaveDialog('teacher.slopewise', () => app.runCommand('save'));

  // Ben and Cy use the teacher's edition.
  await openWorkbook(handOutPath);
  const benSlope = await startAs(app, 'ben');
  await app.runCommand('filter-rows');
  await page.getByRole('dialog').getByRole('textbox').fill('x1 > 7');
  await app.waitUntilIdle();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Goal' })).toContainText('Changes to the data do not count');
  await handIn(app, 'ben', [benSlope, '<b>It is faster.</b>']);
  await startAs(app, '=cy');
  await handIn(app, 'cy', [benSlope]);

  const browser = await launch([], { html });
  const adaSlope = await startAs(browser, 'Ada 1');
  await locateCheckbox(browser.page, 'Scale features').check();
  await submitAndWait(browser, 'α', 1);
  await expect(browser.page.getByRole('heading', { name: 'Goal met' })).toBeVisible();
  const adaPath = await handIn(browser, 'ada', [adaSlope, 'The bowl is round.']);
  await browser.page.close();

  const adaText = readFileSync(adaPath, 'utf8');
  const [copyPath, cutPath] = ['ada (1)', 'cut'].map((name) =>
    join(directory, 'returned', `${name}.submission`),
  );
  writeFileSync(copyPath, adaText);
  writeFileSync(cutPath, adaText.slice(0, 100));
  const dropReturned = () =>
    project.name === 'firefox'
      ? app.drop(
          copyPath,
          cutPath,
          ...['ada', 'ben', 'cy'].map((name) => adaPath.replace(/ada(?=\.\w+$)/, name)),
        )
      : app.drop(join(directory, 'returned'));
  await openWorkbook(teacherPath);
  await dropReturned();
  const marking = page.getByRole('region', { name: 'Marking' });
  const submission = page.getByRole('region', { name: 'Submission' });
  await expect(marking.getByRole('status')).toHaveText(
    '3 students. 2 answers to mark by hand. 2 files not counted.',
  );

  // Enter gives the points and goes on to the next answer.
  await clickButton(marking, 'Next to mark');
  await expect(locateTextbox(locateGroup(submission, 'Q2'), 'Points of 1')).toBeFocused();
  await page.keyboard.type('1\n');
  await expect(submission).toContainText('<b>It is faster.</b>');
  await page.keyboard.type('0.5\n');
  await submitAndWait(app, 'Comment', 'Why is it faster?', locateGroup(submission, 'Q2'));
  await submitAndWait(app, 'Points of 1', 0, locateGroup(submission, 'Q1'));
  await expect(submission).toContainText('0.5 of 3');
  await app.runCommand('undo');
  await expect(submission).toContainText('1.5 of 3');
  await app.expectAccessible();

  await marking.getByRole('button', { name: 'ben', exact: true }).press('ArrowUp');
  await clickButton(submission, 'Show their state');
  await expect(locateTextbox(page, 'α')).toHaveValue('1');
  await clickButton(page, 'Back to marking');
  await expect(submission).toContainText('3 of 3');

  await app.setTheme('dark');
  await marking.getByRole('tab', { name: 'Wrong answers' }).click();
  await expect(marking).toContainText('Q1: 1 of 3 wrong');
  await app.expectAccessible();
  await marking.getByRole('tab', { name: 'Not counted' }).click();
  await expect(marking.getByRole('row', { name: /cut short/ })).toContainText('cut.submission');
  await app.expectAccessible();

  // The marks given by hand return with the workbook.
  const markedPath = await app.withSaveDialog('marked.slopewise', () => app.runCommand('save-as'));
  await openWorkbook(handOutPath);
  await expect(page.getByRole('tab', { name: 'Marking' })).toBeHidden();
  await openWorkbook(markedPath);
  await dropReturned();
  const csvPath = await app.withSaveDialog('marks.csv', () => clickButton(marking, 'Export marks…'));
  expect(readFileSync(csvPath, 'utf8')).toBe(`student,Goal 1,Q1,Q2,total,out_of,unmarked
'=cy,0,0,0,0,3,0
Ada 1,1,1,1,3,3,0
ben,0,1,0.5,1.5,3,0
`);
  const zipPath = await app.withSaveDialog('feedback.zip', () => clickButton(marking, 'Export feedback…'));
  const pages = unzipSync(readFileSync(zipPath));
  expect(Buffer.from(pages['ben.html']).toString()).toContain('Why is it faster?');
});

test('Check my θ takes a CSV of students', async ({ launch, directory }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  const path = join(directory, 'answers.csv');
  // One step at α = 0.1 gives (0.245, 0.72), and four times that without 1/m.
  writeFileSync(
    path,
    Buffer.from('student;theta\r\nZoë;0,245 0,720\r\nBen;0,980 2,880\r\nCy;?\r\n', 'latin1'),
  );
  await app.runCommand('view-optimiser');
  await page.getByRole('tab', { name: 'Check my θ' }).click();
  await locateTextbox(page, 'Your α').fill('0.1');
  await locateTextbox(page, 'Your steps').fill('1');
  await app.withOpenDialog([path], () => clickButton(page, 'Check a CSV of students…'));
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('3 students: 1 correct, 1 with a usual mistake and 1 unreadable.');
  await clickButton(dialog, 'Read it as Excel saves it');
  await expect(dialog.getByRole('row', { name: /Zoë/ })).toContainText('correct');
  await expect(dialog.getByRole('row', { name: /Ben/ })).toContainText('Missing 1/m');
  await app.expectAccessible();
});
