import { afterEach, expect, test, vi } from 'vitest';
import { singleThread } from '#shared/base/threads';
import { connectRpc } from '#shared/engine/rpc';
import { serveEngine } from '#shared/engine/serve';
import { openColumnsRequest } from '../../support/engine/columns-request';
import { createPortPair } from '../../support/engine/ports';
import { createSampler } from '../../support/test-table';

afterEach(() => vi.restoreAllMocks());

/** Serves one query with a clock that makes every checkpoint report. `cancelLabel` cancels it at that stage. */
async function serveQuery(files, name, request, cancelLabel) {
  const [enginePort, pagePort] = createPortPair();
  let time = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (time += 101));
  const yieldToEventLoop = () => new Promise((resolve) => setImmediate(resolve));
  serveEngine({ files, threads: singleThread, yieldToEventLoop }, enginePort);
  const reports = [];
  const reportProgress = (requestId, progress) => {
    reports.push(progress);
    if (progress.label === cancelLabel) void engine.cancel(requestId);
  };
  const engine = connectRpc({ reportProgress }, pagePort);
  return { reply: await engine.runQuery(1, name, request), reports };
}

const { column, outcome } = createSampler(3);
const [a, b, c] = [column(80), column(80), column(80)];
const columns = { a, b, c, group: column(80, (row) => 'pqr'[row % 3]), y: a.map(outcome) };

test.for([
  ['getFitSummary', {}, { degree: 5 }],
  ['getFitSummary', {}, { firth: true }],
  ['getInference', { intervals: 'profile', robust: true }],
  ['getInference', { intervals: 'bootstrap' }, { family: 'linear', predictors: [{ column: 'a' }] }],
  ['getValidation', {}],
  ['getValidation', { validation: { method: 'leave-one-out' } }],
  ['getValidationCurve', { over: 'degree' }],
  ['getValidationCurve', { over: 'ridge' }],
  ['getValidationCurve', { over: 'rows' }],
  ['getLassoValidation', {}, { lasso: 1 }],
  ['getPathFigure', {}, { lasso: 1 }],
  ['getTermTests', {}],
  ['getSelection', { method: 'best', criterion: 'aic' }],
  ['getSelection', { method: 'backward', criterion: 'aic' }],
  ['getMarginalEffects', {}],
  ['getCrudeEstimates', {}],
  ['getDescriptiveStatistics', {}],
  ['getExploration', { section: 'correlations', correlation: 'spearman' }],
  ['getExploration', { section: 'box-plots' }],
  ['getRunSummary', { run: { solver: 'gradient', scale: true, iterations: 20_000, learningRate: 1e-4 } }],
  ['generateReport', { run: { solver: 'gradient', scale: true } }],
])('the progress of %s never decreases: %j', async ([name, settings, choices]) => {
  const { session, request } = await openColumnsRequest(columns, choices);
  const model = { ...request.model, ...choices };
  const { reply, reports } = await serveQuery(session.files, name, { ...request, model, ...settings });
  expect(reply.notice).toBeUndefined();
  const fractions = reports.flatMap(({ fraction }) => fraction ?? []);
  expect(reports.length).toBeGreaterThan(0);
  expect(fractions).toEqual(fractions.toSorted((first, second) => first - second));
});

test('a computed column can be cancelled part of the way through its rows', async () => {
  const { session, request } = await openColumnsRequest({ x: column(20_000), y: column(20_000) });
  const expression = column(40, (k) => `exp(x * ${k} + y / ${k + 1})`).join(' + ');
  const data = { ...request.data, edits: [{ kind: 'compute', column: 'z', expression }] };
  const { reply } = await serveQuery(session.files, 'getTableSummary', { data }, 'Computing z');
  expect(reply.outcome).toBe('cancelled');
});
