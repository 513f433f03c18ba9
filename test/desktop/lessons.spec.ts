import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clickButton, locateTextbox, locateLessonPanel } from './support/classroom';
import { resolveExampleFile, expect, test } from './support/fixture';
import { clickPlotPoint, dragPlotPoint, locatePlotArea } from './support/plots';
import { submitAndWait } from './support/sidebar';

const createTypeAction = (name, value) => (app) => submitAndWait(app, name, value);
const createClickAction =
  (name) =>
  ({ page }) =>
    clickButton(page, name);
const createCheckAction =
  (name) =>
  ({ page }) =>
    page.getByRole('checkbox', { name, exact: true }).check();
const createSolverAction =
  (label) =>
  ({ page }) =>
    page.getByLabel('Solver', { exact: true }).selectOption({ label });
const createSliderAction =
  (name, value) =>
  ({ page }) =>
    page.getByRole('slider', { name, exact: true }).fill(String(value));
const createDragAction = (plot, from, to) => (app) =>
  dragPlotPoint(app, locatePlotArea(app.page, plot), from, to);
const createStartAction = (point) => (app) =>
  clickPlotPoint(app, locatePlotArea(app.page, 'landscape'), point);
const sequenceActions =
  (...actions) =>
  async (app) => {
    for (const action of actions) {
      await action(app);
      await app.waitUntilIdle();
    }
  };

/** What each step tells the student to do, done with the controls that it names; null where it asks nothing. */
const actionsByLesson = {
  'Fit a line by hand': [
    null,
    sequenceActions(
      createDragAction('fit', [1.1, 2], [1.1, 1.25]),
      createDragAction('fit', [3.9, 2], [3.9, 3.65]),
    ),
    createDragAction('landscape', [-1, 1], [0.3, 0.86]),
    sequenceActions(createClickAction('Edit points'), createDragAction('fit', [2, 2.2], [2, 3.4])),
    null,
  ],
  'Gradient descent': [
    createTypeAction('Steps', 1),
    createTypeAction('Steps', '1,500'),
    createSliderAction('Step shown', 40),
    createTypeAction('Steps', '10,000'),
    ({ page }) => page.getByRole('radio', { name: 'Surface' }).check(),
    null,
  ],
  'The learning rate': [
    createTypeAction('α', 0.03),
    ({ page }) => page.getByRole('slider', { name: 'Learning rate' }).press('End'),
    createTypeAction('α', 0.071),
    sequenceActions(
      createClickAction('Pin this run'),
      createTypeAction('α', 0.02),
      createClickAction('Pin this run'),
      createTypeAction('α', 0.06),
    ),
    null,
  ],
  'Why scaling helps': [
    createTypeAction('α', '0.00004'),
    createTypeAction('Steps', '100,000'),
    createCheckAction('Scale features'),
    createTypeAction('α', 1),
    null,
  ],
  'Four solvers compared': [
    createSolverAction('Normal equation'),
    createSolverAction('Newton’s method'),
    createSolverAction('Quasi-Newton (BFGS)'),
    createCheckAction('Scale features'),
    null,
  ],
  'Logistic regression': [
    createTypeAction('Steps', 50),
    createCheckAction('body_mass'),
    createSliderAction('Step shown', 5),
    createSliderAction('Threshold', 0.9),
    null,
  ],
  Overfitting: [
    createTypeAction('Degree', 3),
    createTypeAction('Degree', 10),
    createClickAction('Use degree 3'),
    createTypeAction('Ridge λ', 0.3),
    null,
  ],
  'Local minima': [
    createTypeAction('Steps', '5,000'),
    createSolverAction('Levenberg-Marquardt'),
    createStartAction([1, 3]),
    sequenceActions(
      createClickAction('Pin this run'),
      createStartAction([2, 1.6]),
      createClickAction('Pin this run'),
    ),
    null,
  ],
  'When a fit lies': [
    null,
    sequenceActions(createClickAction('Select row 20'), createClickAction('Exclude')),
    createCheckAction('minutes'),
    createClickAction('Use Firth’s method'),
    null,
  ],
};

for (const [title, actions] of Object.entries(actionsByLesson)) {
  const tag = title === 'Gradient descent' ? '' : ' @exhaustive';
  test(`a student walks through “${title}”${tag}`, async ({ launch }) => {
    const app = await launch();
    const { page } = app;
    const panel = locateLessonPanel(page);
    const choice = page.getByRole('button', { name: new RegExp(`^${title}`) });
    await choice.click();

    for (const [index, action] of actions.entries()) {
      await expect(panel.locator('[aria-current=step]')).toHaveText(String(index + 1));
      await app.waitUntilIdle();
      await expect(panel.getByRole('heading', { name: 'Goal', exact: true })).toHaveCount(action ? 1 : 0);
      await expect(page.locator('[data-reading=modified]')).toBeHidden();
      if (action) {
        await action(app);
        await expect(panel.getByRole('heading', { name: 'Goal met' })).toBeVisible();
      }
      await clickButton(panel, index === actions.length - 1 ? 'Finish' : 'Continue');
    }
    await expect(choice).toBeVisible();
  });
}

test('a teacher writes a lesson, and a student does it in the exported page', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const { page } = app;
  const panel = locateLessonPanel(page);
  await submitAndWait(app, 'α', 0.001);
  await submitAndWait(app, 'Steps', 50);
  await app.runCommand('notes');
  await panel.getByRole('tab', { name: 'Lesson' }).click();
  await clickButton(panel, 'Capture the first step');
  await locateTextbox(panel, 'Lesson').fill('Week 1: α </script>');
  await locateTextbox(panel, 'Heading').fill('Hurry up');
  await locateTextbox(panel, 'Text').fill(String.raw`Raise $\alpha$.`);
  await clickButton(panel, 'Add a goal');
  await submitAndWait(app, 'Value', 0.01, panel.getByRole('group', { name: 'Condition 1' }));
  await clickButton(panel, 'Add a condition');
  await expect(locateTextbox(panel.getByRole('group', { name: 'Condition 2' }), 'Value')).toHaveValue('50');
  await locateTextbox(panel, 'Shown once the goal is met').fill('Well done.');
  for (const theme of ['dark', 'light']) {
    await app.setTheme(theme);
    await app.expectAccessible();
  }

  await app.runCommand('view-data');
  for (const heading of ['Meet the data', 'A mistake']) {
    await clickButton(panel, 'Capture new step');
    await locateTextbox(panel, 'Heading').fill(heading);
  }
  await clickButton(panel, 'Delete step');
  await clickButton(panel, 'Move step earlier');
  const steps = panel.getByLabel('Step', { exact: true });
  await expect(steps.locator('option')).toHaveText(['1. Meet the data', '2. Hurry up']);
  await steps.selectOption('2. Hurry up');

  await app.withSaveDialog('week-1.slopewise', () => app.runCommand('save'));

  await app.runCommand('export-students');
  const dialog = page.getByRole('dialog', { name: 'Export for students' });
  await expect(dialog).toContainText('Students get the table as it is shown');
  await app.expectAccessible();
  const html = await app.withSaveDialog('week-1.html', () => clickButton(dialog, 'Export'));
  await app.runCommand('export-students');
  await app.open(await app.withSaveDialog('handout.slopewise', () => clickButton(dialog, 'Workbook only')));
  await expect(panel.getByRole('heading', { name: 'Meet the data' })).toBeVisible();
  await app.kill();

  const student = await launch([], { html });
  const lesson = locateLessonPanel(student.page);
  await expect(lesson.getByRole('heading')).toHaveText(['Week 1: α </script>', 'Meet the data']);
  await expect(student.page.getByRole('tab', { name: 'Data', selected: true })).toBeVisible();
  await clickButton(lesson, 'Continue');
  await expect(lesson.locator('math')).toHaveText(/α|𝛼/);
  await expect(lesson.getByRole('listitem')).toHaveText([
    /Cost below 0\.01\s*now \d/,
    /Steps taken at most 50/,
  ]);
  await submitAndWait(student, 'α', 0.5);
  await expect(lesson).toContainText('Well done.');
  for (const theme of ['dark', 'light']) {
    await student.setTheme(theme);
    await student.expectAccessible();
  }
  await clickButton(lesson, 'Set this step up again');
  await expect(locateTextbox(student.page, 'α')).toHaveValue('0.001');
  await student.waitUntilIdle();
  await expect(lesson).not.toContainText('Well done.');
});

test("a teacher's correction reaches every step, and the hand-out holds only what is shown @exhaustive", async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'marks.csv');
  const rows = 'Ada,1,2\nBob,2,4\nCyd,3,98765\nDee,4,8\n';
  writeFileSync(path, `name,hours,score\n${rows}`);
  const app = await launch([path]);
  const { page } = app;
  const panel = locateLessonPanel(page);
  const expectSlope = (slope) =>
    expect(page.getByRole('main')).toContainText(new RegExp(`${slope}[.0]* ?· ?hours`));
  await app.runCommand('notes');
  await panel.getByRole('tab', { name: 'Lesson' }).click();
  await clickButton(panel, 'Capture the first step');
  await app.runCommand('view-data');
  await clickButton(panel, 'Capture new step');
  await page.getByRole('gridcell', { name: /98,?765/ }).click();
  await page.keyboard.type('6');
  await clickButton(panel, 'Play');
  await clickButton(panel, 'Previous step of the lesson');
  await expectSlope(2);

  // In the player, a restart reverts an edit, and a step change offers to apply it to every step.
  const applyButton = panel.getByRole('button', { name: 'Apply to every step' });
  const nameCell = page.getByRole('gridcell', { name: 'Bob' });
  async function editHours() {
    await nameCell.click();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.type('2.125');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('gridcell', { name: '2.125' })).toBeVisible();
  }
  await clickButton(panel, 'Continue');
  await editHours();
  await clickButton(panel, 'Set this step up again');
  await expect(page.getByRole('gridcell', { name: '2.125' })).toBeHidden();
  await expect(applyButton).toBeHidden();
  await editHours();
  await clickButton(panel, 'Previous step of the lesson');
  await expectSlope(2);
  await expect(applyButton).toBeVisible();
  await applyButton.click();
  await expect(applyButton).toBeHidden();
  // Sxy / Sxx = 9.875 / 4.88671875.
  await expect(page.getByRole('main')).toContainText(/2\.02\d* ?· ?hours/);
  await app.runCommand('undo');
  await clickButton(panel, 'Discard');
  await expect(applyButton).toBeHidden();
  await expectSlope(2);

  writeFileSync(path, `name,hours,score\nEve,5,15\n${rows}`);
  await app.open(path);
  await expect(page.getByText('Your model, edits and notes are carried over.').first()).toBeVisible();
  await expectSlope(3);

  await app.runCommand('export-students');
  const dialog = page.getByRole('dialog', { name: 'Export for students' });
  await expect(dialog.getByRole('checkbox', { name: 'name' })).not.toBeChecked();
  const handOut = await app.withSaveDialog('hand-out.slopewise', () => clickButton(dialog, 'Workbook only'));
  expect(readFileSync(handOut, 'utf8')).not.toMatch(/98765|Ada/);
});

test('presentation mode enlarges the text, and the lesson stays in view', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await page.getByRole('button', { name: /^Gradient descent/ }).click();
  const heading = locateLessonPanel(page).getByRole('heading', { name: 'One step downhill' });
  const getHeight = async () => (await heading.boundingBox()).height;
  const normalHeight = await getHeight();
  await app.runCommand('presentation');
  await expect.poll(getHeight).toBeGreaterThan(1.1 * normalHeight);
  await expect(locateLessonPanel(page).getByRole('button', { name: 'Skip' })).toBeInViewport({ ratio: 1 });
  await app.runCommand('presentation');
  await expect.poll(getHeight).toBe(normalHeight);
});
