import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import config from '../../eslint.config';

const countErrors = (filename, code) =>
  new Linter()
    .verify(code, config, { filename })
    .filter(({ message }) => message.includes('comparing its name')).length;

test.each([
  "spec.family === 'linear'",
  "'normal' !== run.solver",
  "link.name === 'log'",
  "fit?.family === 'linear'",
  "['gradient', 'momentum'].includes(settings.solver)",
  "[solver, other].includes('adam')",
  "kind === 'poisson'",
])('%s is forbidden in code and in templates, but not in a registry’s directory', (expression) => {
  expect(countErrors('shared/analysis/example.ts', `if (${expression}) run();`)).toBeGreaterThan(0);
  expect(
    countErrors('renderer/ExampleView.vue', `<template><p v-if="${expression}" /></template>`),
  ).toBeGreaterThan(0);
  expect(countErrors('shared/families/example.ts', `if (${expression}) run();`)).toBe(0);
});

test('a switch on a name is forbidden, and other comparisons are not', () => {
  expect(countErrors('main/example.ts', "switch (spec.family) { case 'linear': }")).toBe(1);
  const allowed =
    "axis === 'linear' || a.solver === b.solver || solver === 'auto' || family.dispersion === 'fixed';";
  expect(countErrors('main/example.ts', allowed)).toBe(0);
});
