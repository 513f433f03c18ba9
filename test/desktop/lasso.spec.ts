/** The lesson on the lasso, done with the controls that it names, and the views that it opens. */
import { clickButton, locateLessonPanel } from './support/classroom';
import { expect, test } from './support/fixture';
import { locateModelSection, submitAndWait } from './support/sidebar';

test('a student shrinks, selects and validates with the lasso', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const [panel, model] = [locateLessonPanel(page), locateModelSection(page)];
  const solver = page.getByLabel('Solver', { exact: true });
  const strength = model.getByRole('textbox', { name: 'Lasso λ' });
  async function continueLesson() {
    await expect(panel.getByRole('heading', { name: 'Goal met' })).toBeVisible();
    await clickButton(panel, 'Continue');
    await app.waitUntilIdle();
  }
  await page.getByRole('button', { name: /^The lasso/ }).click();
  await submitAndWait(app, 'Ridge λ', 300);
  await expect(strength).toBeHidden();
  await continueLesson();

  await submitAndWait(app, 'Lasso λ', 20_000);
  await expect(solver.getByRole('option', { name: 'Momentum: not for the lasso' })).toBeDisabled();
  await continueLesson();
  await solver.selectOption({ label: 'Coordinate descent' });
  await continueLesson();

  await clickButton(model, 'More options');
  await clickButton(model, 'Select terms with the lasso');
  await expect(strength).toHaveValue('440');
  await expect(page.getByText('The lasso sets this to exactly 0').first()).toBeVisible();
  await expect(page.getByText('As λ grows, the coefficients reach exactly 0')).toBeVisible();
  await page.getByRole('tab', { name: 'Validation' }).click();
  await page.getByRole('button', { name: /^Use λ = 6,?900, within one SE/ }).click();
  await expect(strength).toHaveValue('6900');
  await app.expectAccessible();
  await app.runCommand('undo');
  await expect(strength).toHaveValue('440');
  await clickButton(model, 'Remove the lasso');
  await expect(strength).toBeHidden();
});
