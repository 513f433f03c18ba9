import { expect } from '@playwright/test';
import { extractNumbers } from './plots';

export const locateModelSection = (page) => page.getByRole('region', { name: 'Model', exact: true });
export const locateNotices = (page) => page.getByRole('region', { name: 'Notices' });
export const locateMessages = (page) => page.getByRole('region', { name: 'Messages' });

export async function submitAndWait(app, name, value, scope = app.page) {
  await scope.getByRole('textbox', { name, exact: true }).fill(String(value));
  await app.page.keyboard.press('Enter');
  await app.waitUntilIdle();
}

/** A column of the Overview's table of θ: 0 is the best fit, 1 the run, 2 the run as the solver saw it. */
export async function readThetaColumn(page, column) {
  const table = page.getByRole('table', { name: 'θ of the best fit and of each run' });
  return (await table.locator(`tbody td:nth-of-type(${column + 1})`).allInnerTexts()).flatMap(extractNumbers);
}

/** Holds θ to figures that were published with `decimals` places. */
export async function expectTheta(page, column, expected, decimals) {
  await expect
    .poll(() => readThetaColumn(page, column))
    .toEqual(expected.map((value) => expect.closeTo(value, decimals)));
}
