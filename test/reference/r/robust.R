# Tests and bands with HC3 errors, on the simulated data of comparison.R. Run from this directory: Rscript robust.R

suppressMessages(for (name in c("jsonlite", "car", "splines", "sandwich")) library(name, character.only = TRUE))
data <- read.csv("comparison.csv")

# glm keeps the weights of its last iteration but one, so it is restarted from its own result.
fit_glm <- function(formula, family) {
  fit <- NULL
  for (round in 1:8) fit <- do.call(glm, list(formula, family, data, start = coef(fit), epsilon = 1e-14, maxit = 100))
  fit
}

# Each row is df, the statistic and p.
test_lm <- function(fit) unname(as.matrix(head(suppressMessages(Anova(fit, vcov. = vcovHC(fit))), -1)))
test_glm <- function(fit) unname(as.matrix(Anova(fit, vcov. = vcovHC(fit), test.statistic = "Wald")))
test_restriction <- function(fit, hypothesis) unname(unlist(linearHypothesis(fit, hypothesis, vcov. = vcovHC(fit))[2, -1]))
test_omission <- function(fit, pattern) test_restriction(fit, diag(length(coef(fit)))[grep(pattern, names(coef(fit))), ])

compute_band <- function(fit, rows, quantile) {
  matrix <- model.matrix(delete.response(terms(fit)), rows, xlev = fit$xlevels)
  margin <- quantile * sqrt(diag(matrix %*% vcovHC(fit) %*% t(matrix)))
  unname(t(sapply(c(-1, 1), function(side) family(fit)$linkinv(drop(matrix %*% coef(fit)) + side * margin))))
}

write_json(list(
  termTests = list(
    interactions = test_lm(lm(y ~ x * z + group * site + x:group, data)),
    weighted = test_lm(lm(y ~ ns(x, df = 3) + group + z, data, weights = w)),
    poisson = test_glm(fit_glm(count ~ group * z + offset(log(w)), poisson))
  ),
  nested = list(
    linear = test_omission(lm(y ~ x + group * z, data), "group"),
    polynomial = test_omission(lm(y ~ poly(year, 3), data), "[23]$"),
    offset = test_restriction(fit_glm(count ~ z + log(x), poisson), "log(x) = 1")
  ),
  bands = list(
    linear = compute_band(lm(y ~ x + z, data), data.frame(x = range(data$x), z = mean(data$z)), qt(0.95, 117)),
    logistic = compute_band(fit_glm(cured ~ x + z, binomial), data.frame(x = range(data$x), z = mean(data$z)), qnorm(0.95))
  )
), "../robust-expected.json", digits = NA)
