import { withoutReferenceData } from '../../support/reference-data';

/** Says why tests were skipped. In CI a skip is a failure, unless the test needs ../shared/data or calls `skipInFirefox`. */
export default class SkipReporter {
  counts = new Map();
  hasUnexpectedSkip = false;

  printsToStdio = () => false;

  onTestEnd(test, result) {
    if (result.status !== 'skipped') return;
    const reason = test.annotations.find(({ type }) => type === 'skip')?.description ?? 'no reason was given';
    this.counts.set(reason, (this.counts.get(reason) ?? 0) + 1);
    this.hasUnexpectedSkip ||=
      reason !== withoutReferenceData[1] && !test.annotations.some(({ type }) => type === 'unsupported');
  }

  async onEnd() {
    for (const [reason, count] of this.counts) console.log(`  ${count} skipped: ${reason}`);
    if (!process.env.REQUIRE_DESKTOP_TESTS || !this.hasUnexpectedSkip) return;
    console.log('  A skipped test of the window is a failure here.');
    return { status: 'failed' };
  }
}
