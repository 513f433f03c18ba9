# Simulates the problems of test/reference/equations.test.ts and fits them. Run from this directory: Rscript equations.R

library(jsonlite)
set.seed(16)

data <- data.frame(x = seq(0, 9.5, 0.5))
data$sigma <- round(0.1 + 0.02 * data$x, 3)
data$y <- round(5 * exp(-0.4 * data$x) + 1 + rnorm(20, 0, data$sigma), 4)

# With exact derivatives, nls reaches far more digits than with differences.
curve <- deriv(~ a * exp(-k * x) + c, c("a", "k", "c"), function(x, a, k, c) NULL)
fit_curve <- function(w) {
  suppressWarnings(nls(y ~ curve(x, a, k, c), cbind(data, w), list(a = 5, k = 0.4, c = 1), weights = w,
    control = nls.control(tol = 1e-12, minFactor = 1e-12, warnOnly = TRUE)))
}
fit <- fit_curve(rep(1, 20))
theta <- coef(fit)
new <- curve(3.3, theta[1], theta[2], theta[3])
variance <- c(attr(new, "gradient") %*% vcov(fit) %*% t(attr(new, "gradient")))
critical <- qt(0.975, 17)

# For a fixed k the model is linear, so its profile is exact.
excess <- function(k) deviance(lm(y ~ exp(-k * x), data)) - deviance(fit) * (1 + critical^2 / 17)
profile <- sapply(list(c(0.1, theta[2]), c(theta[2], 1)), function(range) uniroot(excess, range, tol = 1e-14)$root)

describe_known <- function(fit) {
  chi <- deviance(fit)
  list(
    estimates = unname(coef(fit)), standardErrors = unname(sqrt(diag(summary(fit)$cov.unscaled))),
    chiSquared = chi, pValue = pchisq(chi, df.residual(fit), lower.tail = FALSE),
    aic = 2 * length(coef(fit)) - 2 * sum(dnorm(data$y, c(fitted(fit)), data$sigma, log = TRUE))
  )
}

doses <- data.frame(dose = 1:6, dead = c(1, 4, 9, 13, 18, 20), total = 20)
binomial_fit <- glm(cbind(dead, total - dead) ~ dose, binomial, doses, epsilon = 1e-14)
binomial_fit <- update(binomial_fit, start = coef(binomial_fit))
solve_band <- function(sign) uniroot(function(dose) {
  with(predict(binomial_fit, data.frame(dose), se.fit = TRUE), fit + sign * qnorm(0.975) * se.fit - qlogis(0.9))
}, c(0, 10), tol = 1e-14)$root

write_json(list(
  data = data, estimates = unname(theta), standardErrors = unname(sqrt(diag(vcov(fit)))), aic = AIC(fit),
  correlation = cov2cor(vcov(fit))[1, 2], profile = profile,
  halfLife = unname(c(log(2) / theta[2], log(2) / theta[2]^2 * sqrt(vcov(fit)[2, 2]))),
  bands = c(new) + critical * c(0, sqrt(variance), sqrt(variance + sigma(fit)^2)),
  knownCurve = describe_known(fit_curve(data$sigma^-2)), knownLine = describe_known(lm(y ~ x, data, weights = sigma^-2)),
  doses = doses, lethalDose = sapply(c(0, 1, -1), solve_band)
), "../equations-expected.json", digits = I(15), auto_unbox = TRUE, dataframe = "columns")
