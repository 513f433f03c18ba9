# The reference values of test/reference/simulation.test.ts. Run from this directory: Rscript simulation.R

library(jsonlite)
set.seed(17)

# Points near fixed quantiles of a distribution, and its distribution function at them.
tabulate_cdf <- function(quantile, cdf) {
  points <- unique(quantile(c(0.002, 0.02, 1:9 / 10, 0.98, 0.998)))
  list(points = I(points), probabilities = I(cdf(points)))
}
describe_response <- function(family, mean, noise, name, ...) {
  quantile <- function(p) match.fun(paste0("q", name))(p, ...)
  c(list(family = family, mean = mean, noise = noise), tabulate_cdf(quantile, function(q) match.fun(paste0("p", name))(q, ...)))
}
describe_predictor <- function(distribution, parameters, name, ...) {
  c(list(distribution = distribution, parameters = I(parameters)), describe_response(NULL, NULL, NULL, name, ...)[c("points", "probabilities")])
}

pinvgauss <- function(q, mean, shape) {
  pnorm(sqrt(shape / q) * (q / mean - 1)) + exp(2 * shape / mean) * pnorm(-sqrt(shape / q) * (q / mean + 1))
}
qinvgauss <- function(p, mean, shape) sapply(p, function(p) uniroot(function(q) pinvgauss(q, mean, shape) - p, c(1e-6, 1e3))$root)
pscaledt <- function(q) pt((q - 3) / 2, 3)
qscaledt <- function(p) 3 + 2 * qt(p, 3)
pdie <- function(q) q / 6
qdie <- function(p) ceiling(6 * p)

responses <- list(
  describe_response("linear", 3, 2, "norm", 3, 2),
  describe_response("huber", 3, 2, "scaledt"),
  describe_response("logistic", 0.3, 0, "binom", 1, 0.3),
  describe_response("poisson", 0.4, 0, "pois", 0.4),
  describe_response("poisson", 9.9, 0, "pois", 9.9),
  describe_response("poisson", 10, 0, "pois", 10),
  describe_response("poisson", 5e4, 0, "pois", 5e4),
  describe_response("negative-binomial", 12, 1.5, "nbinom", size = 1.5, mu = 12),
  describe_response("gamma", 4, 0.2, "gamma", shape = 5, scale = 0.8),
  describe_response("gamma", 4, 2.5, "gamma", shape = 0.4, scale = 10),
  describe_response("inverse-gaussian", 2, 0.5, "invgauss", 2, 2)
)
predictors <- list(
  describe_predictor("uniform", c(-1, 3), "unif", -1, 3),
  describe_predictor("even", c(-1, 3), "unif", -1, 3),
  describe_predictor("integer", c(1, 6), "die"),
  describe_predictor("normal", c(5, 3), "norm", 5, 3),
  describe_predictor("log-normal", c(2, 0.7), "lnorm", log(2), 0.7),
  describe_predictor("binary", 0.8, "binom", 1, 0.8)
)

# How often the 80% Wald interval of a logistic slope covers the truth, which has no closed form.
covers <- replicate(20000, {
  x <- runif(60, 0, 10)
  fit <- glm(rbinom(60, 1, plogis(-2 + 0.4 * x)) ~ x, family = binomial)
  interval <- confint.default(fit, level = 0.8)[2, ]
  c(interval[1] <= 0.4 && 0.4 <= interval[2], coef(fit)[2])
})
logistic <- list(coverage = mean(covers[1, ]), meanSlope = mean(covers[2, ]), slopeDeviation = sd(covers[2, ]))

binomial <- expand.grid(probability = c(0.005, 0.995), trials = c(2, 500, 100000), rate = c(0.5, 0.95, 0.99))
binomial$quantile <- qbinom(binomial$probability, binomial$trials, binomial$rate)

write_json(
  list(responses = responses, predictors = predictors, logistic = logistic, binomial = binomial),
  "../simulation-expected.json", digits = I(10), auto_unbox = TRUE
)
