# Simulates the problems of test/reference/models.test.ts and fits them. Run from this directory: Rscript models.R

library(jsonlite)
set.seed(2)

# glm keeps the weights of its last iteration but one, and stops on the deviance, so it is restarted until it is exact.
fit_glm <- function(formula, family, data) {
  environment(formula) <- environment()
  w <- if (is.null(data[["w"]])) rep(1, nrow(data)) else data[["w"]]
  fit <- NULL
  for (round in 1:30) {
    start <- if (!is.null(fit)) replace(coef(fit), is.na(coef(fit)), 0)
    fit <- suppressWarnings(glm(formula, family, data, weights = w, start = start, epsilon = 1e-11, maxit = 100))
  }
  fit
}

describe <- function(fit) {
  list(
    estimates = I(unname(coef(fit))), standardErrors = I(unname(sqrt(diag(vcov(fit))))),
    deviance = deviance(fit), nullDeviance = fit$null.deviance, aic = AIC(fit), fitted = I(unname(head(fitted(fit), 3)))
  )
}

row_count <- 80
data <- data.frame(
  x = round(runif(row_count, 1, 9), 2), year = 2000 + sample(0:24, row_count, TRUE),
  group = sample(c("a", "b", "c"), row_count, TRUE), site = sample(c("east", "west"), row_count, TRUE),
  weight = sample(1:4, row_count, TRUE), trials = sample(3:30, row_count, TRUE)
)
eta <- with(data, -1.5 + 0.3 * x + 0.5 * (group == "b") + 0.02 * (year - 2012))
data$y <- round(eta + 0.2 * data$x * (data$group == "c") + rnorm(row_count, 0, 0.3), 3)
data$count <- rpois(row_count, exp(eta))
data$large <- rpois(row_count, exp(12 + 2 * eta))
data$cured <- rbinom(row_count, 1, pnorm(eta))
data$successes <- rbinom(row_count, data$trials, pnorm(eta))
data$zeroInC <- ifelse(data$group == "c", 0, data$count)
data$zeroInA <- ifelse(data$group == "a", 0, data$large)
data$curedInC <- ifelse(data$group == "c", 1, data$cured)
weighted <- transform(data, w = weight)
probit <- binomial("probit")

likelihoods <- list(
  poisson = fit_glm(count ~ x + year + group, poisson, data),
  poissonLarge = fit_glm(large ~ x + year + group, poisson, data),
  poissonWeights = fit_glm(count ~ x + group, poisson, weighted),
  poissonNoIntercept = fit_glm(large ~ 0 + x, poisson, data),
  poissonQuadratic = fit_glm(count ~ x + I(x^2), poisson, data),
  probit = fit_glm(cured ~ x + year + group, probit, data),
  probitWeights = fit_glm(cured ~ x + group, probit, weighted),
  probitNoIntercept = fit_glm(cured ~ 0 + x + weight, probit, data),
  probitTrials = fit_glm(cbind(successes, trials - successes) ~ x + group, probit, data)
)

# The limit of a partly separated fit is the fit to the rows that are not separated.
limits <- list(
  zeroInC = fit_glm(zeroInC ~ x + year + group, poisson, subset(data, group != "c")),
  zeroInA = fit_glm(zeroInA ~ x + year + group, poisson, subset(data, group != "a")),
  logit = fit_glm(curedInC ~ x + year + group, binomial, subset(data, group != "c")),
  probit = fit_glm(curedInC ~ x + year + group, probit, subset(data, group != "c"))
)

formulas <- c(
  "I(x^2)", "x + I(x^3)", "x:year", "x + x:year", "x * year", "x * group", "x:group", "group + x:group",
  "x + x:group", "0 + x * group", "group * site", "group + group:site", "year * group * site"
)
products <- lapply(setNames(nm = formulas), \(terms) describe(lm(paste("y ~", terms), data)))

expected <- list(
  version = R.version.string, data = data, likelihoods = lapply(likelihoods, describe),
  limits = lapply(limits, describe), products = products
)
write(toJSON(expected, digits = I(13), auto_unbox = TRUE, null = "null", dataframe = "columns"), "../models-expected.json")
