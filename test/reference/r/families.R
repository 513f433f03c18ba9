# Simulates the problems of test/reference/families.test.ts and fits them. Run from this directory: Rscript families.R

library(jsonlite)
library(MASS)
set.seed(15)

# glm stops on the deviance and keeps the weights of its last iteration but one, so it is restarted until it is exact.
fit_glm <- function(formula, family, data, start = NULL, rounds = 60) {
  environment(formula) <- environment()
  w <- if (is.null(data[["w"]])) rep(1, nrow(data)) else data[["w"]]
  for (round in 1:rounds) {
    fit <- suppressWarnings(glm(formula, family, data, weights = w, start = start, epsilon = 1e-12, maxit = 100))
    change <- if (is.null(start)) Inf else max(abs(coef(fit) / start - 1))
    start <- coef(fit)
    if (change < 1e-14) break
  }
  fit$change <- change
  fit
}

describe <- function(fit) {
  table <- coef(summary(fit))
  list(
    estimates = I(unname(table[, 1])), standardErrors = I(unname(table[, 2])), pValues = if (ncol(table) > 3) I(unname(table[, 4])),
    deviance = fit$deviance, nullDeviance = fit$null.deviance, aic = if (!inherits(fit, "rlm")) AIC(fit),
    shape = fit$theta, shapeError = fit$SE.theta, scale = fit[["s"]]
  )
}

n <- 60
data <- data.frame(x = round(runif(n, 1, 5), 2), g = sample(c("a", "b", "c"), n, TRUE), time = sample(20:90, n, TRUE))
data <- within(data, {
  weight <- sample(1:4, n, TRUE)
  amount <- signif(1e5 * rgamma(n, 12, 12 / (1 + x + (g == "b"))), 5)
  count <- rpois(n, 3 + 2 * x)
  spread <- rnbinom(n, 2.5, mu = time * exp(0.4 * x - 3))
  cured <- rbinom(n, 1, 1 - exp(-exp(0.6 * x - 2)))
  trials <- sample(10:30, n, TRUE)
  successes <- rbinom(n, trials, plogis(0.5 * x - 1.5 + rnorm(n)))
  noisy <- round(2 + x + rt(n, 2), 3)
})

cases <- list()
add_case <- function(formula, choices, fit) cases[[length(cases) + 1]] <<- c(list(formula = formula, choices = choices), describe(fit))
add_glm <- function(formula, family, link, r_family, ...) {
  choices <- list(family = family, link = link, ...)
  rows <- if (is.null(choices$weights)) data else cbind(data, w = data$weight)
  r_link <- make.link(if (link == "inverse-square") "1/mu^2" else link)
  start <- if (link == "inverse-square") c(mean(data$amount)^-2, 0, 0, 0)
  add_case(formula, choices, fit_glm(as.formula(formula), r_family(r_link), rows, start))
}
for (link in c("inverse", "log", "identity")) add_glm("amount ~ x + g", "gamma", link, Gamma)
for (link in c("inverse-square", "inverse", "log", "identity")) add_glm("amount ~ x + g", "inverse-gaussian", link, inverse.gaussian)
for (link in c("log", "inverse")) add_glm("amount ~ x + g", "linear", link, gaussian)
for (link in c("sqrt", "identity")) add_glm("count ~ x + g", "poisson", link, poisson)
add_glm("amount ~ x + offset(log(time))", "gamma", "log", Gamma, weights = "weight")
add_glm("cured ~ x + g", "logistic", "cloglog", binomial)
add_glm("cbind(successes, trials - successes) ~ x + offset(log(time))", "logistic", "cloglog", binomial)
add_glm("spread ~ x + offset(log(time))", "poisson", "log", quasipoisson, estimatesDispersion = TRUE)
add_glm("cbind(successes, trials - successes) ~ x", "logistic", "logit", quasibinomial, estimatesDispersion = TRUE)
for (formula in c("spread ~ x + g", "spread ~ x + offset(log(time))")) {
  fit <- suppressWarnings(glm.nb(as.formula(formula), data, control = glm.control(1e-15, 200)))
  add_case(formula, list(family = "negative-binomial"), fit)
}
for (formula in c("noisy ~ x", "noisy ~ x * g")) add_case(formula, list(family = "huber"), rlm(as.formula(formula), data, maxit = 5000, acc = 1e-15))

# Small problems with outliers, zeros and extreme units. R's answer is kept only where it is a stationary point.
settings <- list(
  list("gamma", "inverse", Gamma), list("gamma", "log", Gamma), list("gamma", "identity", Gamma),
  list("inverse-gaussian", "log", inverse.gaussian), list("linear", "log", gaussian), list("poisson", "log", poisson),
  list("poisson", "identity", poisson), list("poisson", "sqrt", poisson), list("logistic", "cloglog", binomial)
)
awkward <- lapply(1:180, function(index) {
  setting <- settings[[index %% length(settings) + 1]]
  size <- sample(c(7, 12, 25), 1)
  rows <- data.frame(x = signif(rt(size, 3) * 10^sample(-3:3, 1), 4), g = sample(rep(c("a", "b"), length.out = size)))
  mean <- exp(sample(c(-1, 0, 2), 1) + sample(c(0.3, 1.5), 1) * c(scale(rows$x)) - sample(c(0, 3), 1) * (rows$g == "b"))
  rows$y <- switch(setting[[1]],
    poisson = rpois(size, mean), logistic = rbinom(size, 1, mean / (1 + mean)),
    signif(mean * rgamma(size, 2) * 10^sample(c(-6, 0, 6), 1), 4)
  )
  fit <- tryCatch(fit_glm(y ~ x + g, setting[[3]](make.link(setting[[2]])), rows, rounds = 200), error = function(error) NULL)
  isStationary <- !is.null(fit) && !fit$boundary && fit$change < 1e-11
  list(
    data = rows, choices = list(family = setting[[1]], link = setting[[2]]),
    deviance = if (!is.null(fit)) fit$deviance, estimates = if (isStationary) unname(coef(fit))
  )
})

write_json(list(data = data, cases = cases, awkward = awkward), "../families-expected.json", digits = I(15), auto_unbox = TRUE, dataframe = "columns", null = "null", na = "null")
