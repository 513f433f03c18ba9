/** The function g that maps a mean h to the linear predictor η. It is independent of the distribution. */
export interface Link {
  /** As `--link` and stored files spell it. */
  name: string;
  /** η = g(h). */
  apply(mean: number): number;
  /** h = g⁻¹(η), which is monotonic. */
  invert(eta: number): number;
  /** dh/dη. */
  differentiate(eta: number): number;
  /** The JSON field that holds exp(θⱼ). Present where `labels.effect` is. */
  ratioField?: string;
  labels: {
    /** What η measures: "log odds". Absent where η is the mean itself. */
    linearPredictor?: string;
    /** What exp(θⱼ) is: "odds ratio". Absent where it has no interpretation. */
    effect?: string;
    /** The symbol of g⁻¹, as text and as TeX: "σ". Absent for the identity. */
    inverse?: { text: string; tex: string };
    /** g⁻¹ of a named value, written out: "1 / (1 + exp(−sum))". */
    formatInverse(eta: string): string;
  };
  /** In the notation of documents/scripts. Each `eta` is a name or a matrix product. */
  scriptExpressions: {
    mean(eta: string): string;
    /** 1 − h, for a probability that would lose its upper tail to the subtraction. */
    complement?(eta: string): string;
    /** dh/dη. Needed where the link is not its family's canonical one. */
    derivative?(eta: string): string;
  };
}

/** A link for a positive mean. */
export interface MeanLink extends Link {
  /** η is h to this power, or ln h for 0. */
  exponent: 1 | 0.5 | 0 | -1 | -2;
  /** h′ and h″/h′, in terms of h. */
  computeDerivative(mean: number): number;
  computeDerivativeRatio(mean: number): number;
}

/** A link for a probability. The logarithms keep their digits where h rounds to 0 or 1. */
export interface ProbabilityLink extends Link {
  /** ln h, ln(1 − h), ln h′ and h″/h′ at η. */
  computeLogTerms(eta: number): {
    mean: number;
    complement: number;
    derivative: number;
    derivativeRatio: number;
    /** ln(h′ / (1 − h)), where the difference of those logarithms would cancel. */
    logFailureRate?: number;
  };
  /** The maximum second derivative of −ln h and of −ln(1 − h). Absent where there is none. */
  curvatureBound?: number;
}
