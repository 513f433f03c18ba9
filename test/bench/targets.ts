/** A target compares our medians with the peers'. It returns a falsy value if a measurement that it needs is missing. */
import { formatSeconds } from './print-case.ts';

const getMinSeconds = (peers) => Math.min(...peers.map((peer) => peer.seconds));

export const expectSpeedup = (factor) => (ours, peers) => {
  const ratio = getMinSeconds(peers) / ours.seconds;
  return (
    peers.length > 0 && { met: ratio >= factor, text: `${factor}× the fastest peer (${ratio.toFixed(2)}×)` }
  );
};

export const expectWithinFactor =
  (factor) =>
  (ours, [base]) => {
    const ratio = base && ours.seconds / base.seconds;
    return (
      base && { met: ratio <= factor, text: `within ${factor}× of ${base.label} (${ratio.toFixed(2)}×)` }
    );
  };

export const expectWithinSeconds =
  (seconds) =>
  (ours, [base]) => {
    const extra = base && ours.seconds - base.seconds;
    return (
      base && {
        met: extra <= seconds,
        text: `within ${formatSeconds(seconds)} of ${base.label} (${formatSeconds(extra)})`,
      }
    );
  };

export const expectUnderSeconds = (seconds) => (ours) => ({
  met: ours.seconds < seconds,
  text: `under ${formatSeconds(seconds)}`,
});

/** The browser reports only the tasks that take over 50 ms. */
export const expectNoLongTask = ({ longestTask }) => ({
  met: longestTask === 0,
  text: `no renderer task over 50 ms${longestTask > 0 ? ` (${formatSeconds(longestTask)})` : ''}`,
});

export const expectMemoryLimit = (cells) => (ours) => {
  const allowed = (8 * cells) / 1e6 + 120;
  return (
    ours.megabytes && {
      met: ours.megabytes <= allowed,
      text: `8 bytes a cell plus 120 MB (${allowed.toFixed(0)} MB)`,
    }
  );
};
