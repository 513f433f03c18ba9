/** Every view of every scene works by keyboard, passes axe in both themes, and fits a small or zoomed window. */
import { expect, test } from './support/fixture';
import { listControlsWithoutTabStop } from './support/keyboard';
import { openScene, runSteps, scenes } from './support/scenes';

const displays = [
  { theme: 'light', size: [640, 360] },
  { theme: 'dark', size: [1024, 700] },
];

/** Runs in the page. Describes what extends past the window or, without a scroll bar, past its card. */
function listOverflows() {
  const isOffScreen = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
  };
  const isSpilling = (card) =>
    getComputedStyle(card).overflowY === 'visible' && card.scrollHeight > card.clientHeight + 2;
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? [document.body] : []),
    ...[...document.querySelectorAll(':modal, :popover-open')].filter(isOffScreen),
    ...[...document.querySelectorAll('section.card')].filter(isSpilling),
  ].map((element) => element.ariaLabel ?? element.textContent.slice(0, 60));
}

for (const [name, scene] of Object.entries(scenes)) {
  test(`${name}: keyboard, axe and layout @desktop @exhaustive`, async ({ launch }) => {
    test.slow();
    const app = await launch();
    await openScene(app, scene);
    for (const steps of scene.views) {
      await test.step(steps.join(' → '), async () => {
        await runSteps(app, steps);
        for (const { theme, size } of displays) {
          await app.setTheme(theme);
          await app.resize(...size);
          await app.expectAccessible();
          expect.soft(await app.page.evaluate(listOverflows), `overflow at ${size}`).toEqual([]);
        }
        expect.soft(await listControlsWithoutTabStop(app.page), 'not reached by Tab').toEqual([]);
      });
    }
  });
}
