import { expect, it } from 'vitest';
import { commands, menus } from '#shared/platform/commands';

it('lists every command in exactly one menu', () => {
  expect(Object.values(menus).flat(2).sort()).toEqual(Object.keys(commands).sort());
});

it('gives no shortcut to two commands', () => {
  const shortcuts = Object.values(commands).flatMap(({ shortcut = [], webShortcut = [] }) =>
    [shortcut, webShortcut].flat(),
  );
  expect([...new Set(shortcuts)]).toEqual(shortcuts);
});
