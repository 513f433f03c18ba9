const computeMedian = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

export const formatSeconds = (seconds) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`;

/** The median of every numeric measurement that the runs report. */
function summariseRuns({ contender, runs }) {
  const measurements = Object.entries(runs[0]).map(([name, first]) => [
    name,
    typeof first === 'number' ? computeMedian(runs.map((run) => run[name])) : first,
  ]);
  return { label: contender.label, ...Object.fromEntries(measurements) };
}

/** The largest difference, relative to the largest value. */
function computeRelativeError(ours, theirs) {
  if (ours.length !== theirs.length) return Infinity;
  return Math.max(...ours.map((value, j) => Math.abs(value - theirs[j]))) / Math.max(...ours.map(Math.abs));
}

/** Returns false if a contender failed or the answers differ. A missed target is only printed. */
export function printCase({ targets = [], tolerance = 1e-8 }, results) {
  for (const { contender, absent, failure } of results) {
    if (absent) console.log(`  ${contender.label}: skipped (${absent})`);
    if (failure) console.log(`  ${contender.label}: FAILED (${failure})`);
  }
  const succeeded = results.every(({ failure }) => !failure);
  if (results[0].runs.length === 0) return succeeded;

  const [ours, ...peers] = results.filter(({ runs }) => runs.length > 0).map(summariseRuns);
  for (const row of [ours, ...peers]) {
    const memory = row.megabytes ? `${row.megabytes.toFixed(0)} MB` : '';
    const ratio = row === ours ? '' : `${(row.seconds / ours.seconds).toFixed(2)}×`;
    const line =
      row.label.padEnd(44) +
      [formatSeconds(row.seconds), memory, ratio].map((cell) => cell.padStart(10)).join('');
    console.log(`  ${line}`.trimEnd());
  }

  const compared = peers.filter((peer) => ours.answer && peer.answer);
  const differing = compared.filter((peer) => !(computeRelativeError(ours.answer, peer.answer) <= tolerance));
  for (const peer of differing) {
    console.log(
      `  ${peer.label}: ANSWERS DIFFER by ${computeRelativeError(ours.answer, peer.answer).toExponential(1)}`,
    );
  }
  if (compared.length > 0 && differing.length === 0)
    console.log(`  answers agree to ${tolerance.toExponential()}`);

  for (const target of targets) {
    const verdict = target(ours, peers);
    if (verdict) console.log(`  ${verdict.met ? 'met' : 'MISSED'}: ${verdict.text}`);
  }
  return succeeded && differing.length === 0;
}
