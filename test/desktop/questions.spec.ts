import { readFileSync } from 'node:fs';
import { clickButton, locateLessonPanel, locateTextbox } from './support/classroom';
import { expect, resolveExampleFile, test } from './support/fixture';
import { submitAndWait } from './support/sidebar';

const locateQuestion = (page, number) => page.getByRole('group', { name: `Question ${number}`, exact: true });
const locateAnswer = (page, number) => locateTextbox(locateQuestion(page, number), 'Your answer');
const locateWork = (page) => page.getByRole('region', { name: 'Your work' });

async function startAs(app, studentId) {
  await locateTextbox(app.page, 'Your student ID').fill(studentId);
  await app.page.keyboard.press('Enter');
  await expect(locateWork(app.page)).toContainText(studentId);
  await app.waitUntilIdle();
}

test('a teacher writes questions, practises them, and tries them as an assignment', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  const panel = locateLessonPanel(page);
  const [first, second] = [1, 2].map((number) => locateQuestion(page, number));
  await page.getByRole('checkbox', { name: 'Scale features' }).uncheck();
  await submitAndWait(app, 'α', 0.1);
  await app.runCommand('notes');
  await panel.getByRole('tab', { name: 'Lesson' }).click();
  await clickButton(panel, 'Capture the first step');
  await clickButton(panel, 'Add a question');
  await locateTextbox(first, 'Question').fill('What is the slope after one step?');
  await first.getByLabel('About').selectOption('The run');
  await submitAndWait(app, 'n', 1, first);
  // α Σxy / m = 0.1 × 28.8 / 4.
  await expect(first).toContainText('The answer is 0.72.');
  await clickButton(panel, 'Add a question');
  await locateTextbox(second, 'Question').fill('Is the cost convex?');
  await second.getByLabel('Answer', { exact: true }).selectOption('A choice');
  await locateTextbox(second, 'Choice 1').fill('No');
  await locateTextbox(second, 'Choice 2').fill('Yes');
  await second.getByRole('radio', { name: 'Choice 2 is correct' }).check();
  await locateTextbox(second, 'Shown after the right answer').fill('It is a quadratic.');
  await app.expectAccessible();

  await page.getByRole('checkbox', { name: 'x1', exact: true }).uncheck();
  await clickButton(panel, 'Capture again');
  await expect(first).toContainText('This step’s model has no term x1.');
  await app.runCommand('undo');
  await app.runCommand('undo');
  await expect(first).toContainText('The answer is 0.72.');

  await clickButton(panel, 'Play');
  await locateAnswer(page, 1).fill('2,88');
  await page.keyboard.press('Enter');
  await expect(first).toContainText(/Not correct.*1\/m/);
  await second.getByRole('radio', { name: 'Yes' }).check();
  await expect(second).toContainText('It is a quadratic.');
  await app.expectAccessible();
  await locateAnswer(page, 1).fill('7.2×10^-1');
  await clickButton(first, 'Check');
  await expect(panel.getByRole('button', { name: /^Step 1.*\(done\)$/ })).toBeVisible();

  await clickButton(panel, 'Edit lesson');
  await panel.getByLabel('Mode').selectOption({ index: 1 });
  await clickButton(panel, 'Play');
  await startAs(app, 'teacher');
  await expect(locateAnswer(page, 1)).toHaveValue('');
  await second.getByRole('radio', { name: 'Yes' }).check();
  await app.waitUntilIdle();
  await expect(second).not.toContainText(/correct|quadratic/i);
  await clickButton(locateWork(page), 'Finish');
  await clickButton(page.getByRole('dialog'), 'Leave');
  await expect(page.locator('[data-reading=modified]')).toBeVisible();
  // The workbook's history is intact: one entry for Play, and one for the mode.
  await app.runCommand('undo');
  await app.runCommand('undo');
  await expect(first).toBeVisible();
});

test('students take turns at one page, and each keeps their own work', async ({ launch }) => {
  const teacher = await launch();
  await teacher.page.getByRole('button', { name: /^Homework/ }).click();
  await clickButton(locateLessonPanel(teacher.page), 'Export for students…');
  const html = await teacher.withSaveDialog('homework.html', () =>
    clickButton(teacher.page.getByRole('dialog'), 'Export'),
  );
  await teacher.kill();

  let app = await launch([], { html });
  let { page } = app;
  page.on('dialog', (dialog) => dialog.accept());
  await expect(locateTextbox(page, 'Your student ID')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Edit lesson' })).toBeHidden();
  await startAs(app, 'Ada 1');
  await locateAnswer(page, 1).fill('0,0712');
  await locateAnswer(page, 2).fill('about a tenth');
  await locateQuestion(page, 3).getByRole('radio').nth(1).check();
  await expect(locateQuestion(page, 2)).toContainText('Not a number');
  await expect(page.getByRole('radiogroup', { name: /^The p-value/ }).getByText(/^If height/)).toBeInViewport(
    { ratio: 1 },
  );
  await app.expectAccessible();
  await page.getByRole('button', { name: /^Step 4/ }).click();
  await page.getByRole('checkbox', { name: 'Scale features' }).check();
  await submitAndWait(app, 'α', 1);
  await expect(page.getByRole('heading', { name: 'Goal met' })).toBeVisible();
  await page.getByRole('tab', { name: 'Notes' }).click();
  await locateTextbox(page, 'Your notes').fill('I used Octave.');

  await page.reload();
  await expect(locateWork(page)).toContainText(/Ada 1\s*4 of 7 done/);
  await expect(locateTextbox(page, 'α')).toHaveValue('1');

  // The tab closes without Finish, and another student opens the page.
  await page.close();
  app = await launch([], { html });
  ({ page } = app);
  await startAs(app, 'bob');
  await expect(locateWork(page)).toContainText('0 of 7 done');
  await clickButton(locateWork(page), 'Finish');

  await startAs(app, 'ada1');
  await expect(locateWork(page)).toContainText('4 of 7 done');
  const path = await app.withSaveDialog('ada.submission', () => clickButton(locateWork(page), 'Hand in'));
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
    assignment: { id: 'example-homework' },
    studentId: 'ada1',
    answers: [{ questionId: 'slope', text: '0,0712' }, { text: 'about a tenth' }, { text: '1' }],
    goals: [{ stepIndex: 3, setup: { run: { scale: true, learningRate: 1 } } }],
    notes: 'I used Octave.',
  });
  await clickButton(locateWork(page), 'Finish');

  // Work that is handed in is no longer on the computer, and returns only from its file.
  await startAs(app, 'ada1');
  await expect(locateWork(page)).toContainText('0 of 7 done');
  await clickButton(locateWork(page), 'Finish');
  await app.withOpenDialog([path], () => clickButton(page, 'Continue from a file I handed in…'));
  await expect(locateAnswer(page, 1)).toHaveValue('0,0712');

  // Opening the page again in the same tab is not a reload.
  const url = page.url();
  await page.goto('about:blank');
  await page.goto(url);
  await app.waitUntilStarted(true);
  await expect(locateTextbox(page, 'Your student ID')).toHaveValue('');
});

test('work outlasts the closed window, and reaches no recovery file @desktop @exhaustive', async ({
  launch,
}) => {
  const teacher = await launch();
  await teacher.page.getByRole('button', { name: /^Homework/ }).click();
  await clickButton(locateLessonPanel(teacher.page), 'Export for students…');
  const handOut = await teacher.withSaveDialog('homework.slopewise', () =>
    clickButton(teacher.page, 'Workbook only'),
  );
  const handOutBytes = readFileSync(handOut);
  await teacher.kill();

  const first = await launch([handOut]);
  await startAs(first, 'ada');
  await submitAndWait(first, 'Degree', 2);
  await expect(locateLessonPanel(first.page)).toContainText('You have changed the model or the data.');
  await locateAnswer(first.page, 1).fill('0.07');
  await first.requestClose();
  await expect(first.page.getByRole('dialog', { name: 'Hand in your work?' })).toBeVisible();
  await first.expectAccessible();
  await first.kill();

  const second = await launch();
  await second.waitUntilIdle();
  await expect(second.page.getByRole('heading', { name: 'Drop a data file here' })).toBeVisible();
  await second.open(handOut);
  await startAs(second, 'ADA');
  await expect(locateAnswer(second.page, 1)).toHaveValue('0.07');
  await expect(locateTextbox(second.page, 'Degree')).toHaveValue('2');
  const path = await second.withSaveDialog('ada.submission', () => second.runCommand('save'));
  expect(JSON.parse(readFileSync(path, 'utf8')).answers).toEqual([{ questionId: 'slope', text: '0.07' }]);
  expect(readFileSync(handOut)).toEqual(handOutBytes);
  await second.requestClose();
  await second.exited;
});
