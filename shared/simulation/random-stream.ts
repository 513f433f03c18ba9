import { crc32 } from '@exodus/bytes/crc.js';
import exp from '@stdlib/math-base-special-exp';
import gammaln from '@stdlib/math-base-special-gammaln';
import ln from '@stdlib/math-base-special-ln';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** The mean from which `drawPoisson` uses rejection, and not inversion. */
const MIN_REJECTION_MEAN = 10;

/** Random variates that depend only on `key`, whatever the JavaScript engine. See `portable-functions.ts`. */
export class RandomStream {
  private readonly generator: ReturnType<typeof mersenne>;

  constructor(...key: (string | number)[]) {
    this.generator = mersenne(crc32(new TextEncoder().encode(key.join('\n'))));
  }

  /** From 0 up to, but not including, `count`. */
  drawIndex(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  /** In the open interval (0, 1). */
  drawUniform(): number {
    return uniformFloat64(this.generator) || this.drawUniform();
  }

  drawNormal(): number {
    return normalQuantile(this.drawUniform(), 0, 1);
  }

  /** With scale 1, by the method of Marsaglia and Tsang (2000). */
  drawGamma(shape: number): number {
    if (shape < 1) return this.drawGamma(shape + 1) * exp(ln(this.drawUniform()) / shape);
    const d = shape - 1 / 3;
    for (;;) {
      const z = this.drawNormal();
      const root = 1 + z / Math.sqrt(9 * d);
      const v = root * root * root;
      if (v > 0 && ln(this.drawUniform()) <= (z * z) / 2 + d * (1 - v + ln(v))) return d * v;
    }
  }

  /** By inversion for a small `mean`, and otherwise by Hörmann's transformed rejection, PTRS (1993). */
  drawPoisson(mean: number): number {
    if (mean < MIN_REJECTION_MEAN) {
      let count = 0;
      for (let u = this.drawUniform(), mass = exp(-mean); u > mass && mass > 0; mass *= mean / ++count)
        u -= mass;
      return count;
    }
    if (!Number.isFinite(mean)) return NaN;
    const b = 0.931 + 2.53 * Math.sqrt(mean);
    const a = -0.059 + 0.02483 * b;
    for (;;) {
      const [u, v] = [this.drawUniform() - 0.5, this.drawUniform()];
      const margin = 0.5 - Math.abs(u);
      const count = Math.floor(((2 * a) / margin + b) * u + mean + 0.43);
      if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return count;
      const ratio = (v * (1.1239 + 1.1328 / (b - 3.4))) / (a / (margin * margin) + b);
      if (count >= 0 && ln(ratio) <= count * ln(mean) - mean - gammaln(count + 1)) return count;
    }
  }

  /** With variance `dispersion` · `mean`³, by the method of Michael, Schucany and Haas (1976). */
  drawInverseGaussian(mean: number, dispersion: number): number {
    const z = this.drawNormal();
    const w = (z * z * mean * dispersion) / 2;
    // The larger root of the quadratic, over the mean, which does not cancel.
    const ratio = 1 + w + Math.sqrt(w * (w + 2));
    return this.drawUniform() * (1 + ratio) <= ratio ? mean / ratio : mean * ratio;
  }
}
