# Makes the simulated data and the values that the tests beside this folder hold Slopewise to.
# Run from this folder: Rscript expected.R (needs the sandwich and jsonlite packages).

library(jsonlite)
library(sandwich)
set.seed(1)

simulate <- function(n) {
  d <- data.frame(
    age = round(runif(n, 2, 9), 2),
    dose = round(rlnorm(n, 2, 0.5), 1),
    site = sample(c("east", "north", "west"), n, replace = TRUE)
  )
  d$mass <- round(3 * d$age + rnorm(n, 10, 1.5), 1)
  d$months <- round(12 * d$age, 2)
  d$height <- round(0.7 + 0.06 * d$age + 0.04 * (d$site == "west") + rnorm(n, 0, 0.008 * d$age), 3)
  d$precise <- round(1 + 2 * d$age + rnorm(n, 0, 0.002), 5)
  d$gappy <- replace(d$dose, seq(3, n, by = 11), NA)
  d$share <- round(runif(n, 0.2, 3), 2)
  d$sparse <- replace(d$share, seq(2, n, by = 9), 0)
  d$copies <- sample(1:4, n, replace = TRUE)
  chance <- plogis(-4 + 0.5 * d$age + 0.12 * d$dose + 0.8 * (d$site == "north"))
  d$cured <- ifelse(runif(n) < chance, "yes", "no")
  d$tried <- sample(5:40, n, replace = TRUE)
  d$survived <- rbinom(n, d$tried, chance)
  d$rate <- d$survived / d$tried
  d
}

write.csv(simulate(60), "training.csv", row.names = FALSE, quote = FALSE)
write.csv(na.omit(simulate(6)), "new.csv", row.names = FALSE, quote = FALSE)
training <- read.csv("training.csv", stringsAsFactors = TRUE)
new <- read.csv("new.csv", stringsAsFactors = TRUE)

# glm keeps the weights of its last iteration but one, so it is started again from its own answer.
logistic <- function(formula, weights = NULL) {
  environment(formula) <- environment()
  control <- glm.control(epsilon = 1e-15, maxit = 100)
  first <- glm(formula, binomial, training, weights = weights, control = control)
  glm(formula, binomial, training, weights = weights, control = control, start = coef(first))
}

wald <- function(fit, covariance) {
  estimate <- na.omit(coef(fit))
  error <- sqrt(diag(covariance))
  df <- if (inherits(fit, "glm")) Inf else df.residual(fit)
  data.frame(
    estimate = estimate, standardError = error, statistic = estimate / error,
    pValue = 2 * pt(-abs(estimate / error), df),
    lower = estimate - qt(0.975, df) * error, upper = estimate + qt(0.975, df) * error, row.names = NULL
  )
}

measures <- function(fit) {
  common <- list(
    logLikelihood = c(logLik(fit)), aic = AIC(fit), bic = BIC(fit), deviance = deviance(fit),
    residualDegreesOfFreedom = df.residual(fit)
  )
  if (inherits(fit, "glm")) {
    drop <- fit$null.deviance - fit$deviance
    return(c(common, list(
      nullDeviance = fit$null.deviance, likelihoodRatio = drop, pseudoRSquared = drop / fit$null.deviance,
      likelihoodRatioPValue = pchisq(drop, fit$df.null - fit$df.residual, lower.tail = FALSE)
    )))
  }
  s <- summary(fit)
  f <- s$fstatistic
  c(
    common,
    list(rSquared = s$r.squared, adjustedRSquared = s$adj.r.squared, residualStandardDeviation = s$sigma),
    if (!is.null(f)) list(fStatistic = f[[1]], fPValue = pf(f[[1]], f[[2]], f[[3]], lower.tail = FALSE))
  )
}

predictions <- function(fit) {
  if (inherits(fit, "glm")) {
    link <- predict(fit, new, se.fit = TRUE)
    margin <- qnorm(0.975) * link$se.fit
    return(list(value = plogis(link$fit), confidence = plogis(cbind(link$fit - margin, link$fit + margin))))
  }
  original <- if (grepl("^log", deparse(formula(fit)[[2]]))) exp else identity
  interval <- function(kind) original(predict(fit, new, interval = kind, weights = 1)[, -1])
  list(value = original(predict(fit, new)), confidence = interval("confidence"), prediction = interval("prediction"))
}

# The diagonal of the inverse of the estimates' correlation matrix, as Fox and Monette (1992) define it.
inflation <- function(fit) {
  covariance <- vcov(fit, complete = FALSE)
  if (attr(terms(fit), "intercept") == 0 || ncol(covariance) < 3) return(NULL)
  diag(solve(cov2cor(covariance[-1, -1])))
}

describe <- function(fit) {
  used <- if (is.null(weights(fit))) TRUE else weights(fit) > 0
  list(
    terms = wald(fit, vcov(fit, complete = FALSE)),
    # sandwich miscounts rows of weight 0, so it is given the fit without them.
    robustTerms = wald(fit, vcovHC(if (all(used)) fit else update(fit, data = training[used, ]), type = "HC3")),
    statistics = measures(fit),
    fitted = fitted(fit)[used],
    residuals = if (inherits(fit, "glm")) residuals(fit, "response") else weighted.residuals(fit),
    standardised = rstandard(fit),
    leverage = hatvalues(fit), cooksDistance = cooks.distance(fit), inflation = inflation(fit),
    predictions = suppressWarnings(predictions(fit))
  )
}

fits <- list(
  line = lm(height ~ age, training),
  categories = lm(height ~ age + dose + site + mass, training),
  reference = lm(height ~ age + relevel(site, "west"), training),
  weights = lm(height ~ age + site, training, weights = share),
  zeroWeights = lm(height ~ age + dose, training, weights = sparse),
  noIntercept = lm(height ~ 0 + age + dose, training),
  categoriesWithoutIntercept = lm(height ~ 0 + age + site, training),
  interceptOnly = lm(height ~ 1, training),
  polynomial = lm(height ~ age + dose + I(age^2) + I(age * dose) + I(dose^2), training),
  logarithms = lm(log(height) ~ sqrt(age) + log(dose), training),
  redundant = lm(height ~ age + mass + months, training),
  gaps = lm(height ~ age + gappy, training),
  farTail = lm(precise ~ age + dose, training),
  logistic = logistic(cured ~ age + dose + site),
  logisticWeights = logistic(cured ~ age + dose, training$copies),
  logisticNoIntercept = logistic(cured ~ 0 + age + dose),
  trials = logistic(cbind(survived, tried - survived) ~ age + dose + site),
  weightedTrials = logistic(cbind(survived, tried - survived) ~ age + dose, training$copies),
  shares = logistic(rate ~ age + dose, training$tried)
)

# The area is the chance that a success outranks a failure: Mann and Whitney's count, with ties as halves.
classification <- function(fit) {
  successes <- round(fit$y * fit$prior.weights)
  high <- rep(fitted(fit), successes)
  low <- rep(fitted(fit), fit$prior.weights - successes)
  list(
    area = wilcox.test(high, low, exact = FALSE)$statistic[[1]] / length(high) / length(low),
    threshold = 0.3, truePositives = sum(high >= 0.3), falseNegatives = sum(high < 0.3),
    falsePositives = sum(low >= 0.3), trueNegatives = sum(low < 0.3)
  )
}

tails <- function(grid, tail) {
  grid$tail <- do.call(tail, unname(grid))
  grid[grid$tail > 1e-300, ]
}
freedom <- c(1, 2, 5, 48, 1000, 999979)

expected <- list(
  version = R.version.string,
  fits = lapply(fits, describe),
  classification = lapply(fits[c("logistic", "logisticWeights", "trials")], classification),
  normalQuantiles = list(few = qnorm(ppoints(7)), many = qnorm(ppoints(60))),
  distributions = list(
    t = tails(expand.grid(x = c(1e-9, 0.5, 3, 12, 36, 1e10), df = freedom), \(x, df) 2 * pt(-x, df)),
    normal = tails(data.frame(x = c(1e-9, 0.5, 3, 12, 36)), \(x) 2 * pnorm(-x)),
    f = tails(
      expand.grid(x = c(0.1, 1.1, 20, 1e4), df1 = c(2, 21, 499), df2 = freedom),
      \(x, df1, df2) pf(x, df1, df2, lower.tail = FALSE)
    ),
    chiSquared = tails(
      expand.grid(x = c(1e-6, 3, 50, 520, 1300), df = c(1, 2, 21, 499)),
      \(x, df) pchisq(x, df, lower.tail = FALSE)
    ),
    critical = data.frame(df = freedom, value = qt(0.975, freedom))
  )
)
write(toJSON(expected, digits = I(13), auto_unbox = TRUE, null = "null", rownames = FALSE), "../r-expected.json")
