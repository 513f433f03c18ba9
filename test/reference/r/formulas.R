# Simulates the data of test/reference/formulas.test.ts, with seeded random formulas and some fits.
# Run from this directory: Rscript formulas.R

library(jsonlite)
library(splines)
set.seed(3)

simulate <- function(count, spread) {
  data <- data.frame(
    a = round(5 + spread * runif(count, -4, 4), 2), b = round(spread * rnorm(count), 2), `two words` = round(rexp(count), 2) + 0.1,
    k = sample(c(2, 4, 8), count, TRUE), g = sample(c("p", "q", "r"), count, TRUE), h = sample(c("no", "yes"), count, TRUE),
    check.names = FALSE
  )
  data$y <- round(with(data, 9 + sin(a) + 0.3 * a * b + (g == "q") + rnorm(count, 0, 0.5)), 3)
  data
}
data <- simulate(90, 1)
# These reach beyond the boundary knots.
cases <- simulate(8, 1.22)

components <- c(
  rep(c("a", "b", "g", "h"), 4), "`two words`", "factor(k)", "log(a)", "sqrt(`two words`)", "exp(b)", "I(a^2)", "I(a * b)",
  "I(b > 0)", 'I(g == "q")', "scale(a)", "I(b - mean(b))", "poly(a, 2)", "poly(b, 2, raw = TRUE)", "poly(log(a), 3)",
  "ns(a, df = 3)", "ns(b, knots = c(-0.5, 0.5))", "bs(a, df = 4)", "bs(b, degree = 1, knots = 0)", "cut(a, c(0, 4, 7, 20))"
)
draw_terms <- function(depth) {
  if (depth == 0 || runif(1) < 0.2) return(sample(components, 1))
  left <- draw_terms(depth - 1)
  operator <- sample(c(" + ", " + ", " * ", " * ", ":", ":", "/", " - ", " %in% ", "^"), 1)
  right <- draw_terms(depth - 1)
  if (operator == "^") return(sprintf("(%s + %s)^%d", left, right, sample(2:3, 1)))
  sprintf(sample(c("%s%s%s", "(%s%s%s)"), 1), left, operator, right)
}
draw_formula <- function() {
  paste0("y ~ ", sample(c(rep("", 8), "0 + ", "-1 + ", ". + "), 1), draw_terms(sample(1:3, 1)), sample(c(rep("", 8), " - 1", " + 1"), 1))
}

# A column is identified by its product with a fixed vector.
fingerprint <- function(matrix) I(unname(drop(cos(seq_len(nrow(matrix))) %*% matrix)))

describe_matrix <- function(formula) {
  frame <- model.frame(as.formula(formula), data)
  matrix <- model.matrix(terms(frame), frame)
  if (ncol(matrix) %in% 2:30) {
    # A mean is fitted state in Slopewise, while R's predict takes that of the new cases.
    new_frame <- if (!grepl("mean", formula)) {
      suppressWarnings(model.frame(terms(frame), cases, xlev = .getXlevels(terms(frame), frame)))
    }
    list(
      formula = formula, names = I(colnames(matrix)), assign = I(attr(matrix, "assign")), rank = qr(matrix)$rank,
      training = fingerprint(matrix), cases = if (!is.null(new_frame)) fingerprint(model.matrix(terms(frame), new_frame))
    )
  }
}
matrices <- Filter(Negate(is.null), lapply(unique(replicate(260, draw_formula())), describe_matrix))

add_outcomes <- function(data) {
  count <- nrow(data)
  data$time <- sample(1:20, count, TRUE)
  data$events <- rpois(count, data$time * exp(0.2 * data$b - 1))
  data$successes <- rbinom(count, data$time, plogis(data$b))
  data$failures <- data$time - data$successes
  data$gappy <- replace(data$b, seq(3, count, 9), NA)
  data
}
outcomes <- lapply(list(data, cases), add_outcomes)

describe_fit <- function(formula, family = "linear") {
  training <- outcomes[[1]]
  fit <- if (family == "linear") lm(as.formula(formula), training)
  for (round in seq_len(3 * is.null(fit))) {
    fit <- glm(as.formula(formula), list(logistic = binomial, poisson = poisson, gamma = Gamma)[[family]], training,
      start = coef(fit), epsilon = 1e-14
    )
  }
  # R's predict would take new breaks and quantiles from the cases.
  predictions <- if (!grepl("cut", formula)) suppressWarnings(predict(fit, outcomes[[2]], se.fit = TRUE))
  list(
    formula = formula, family = family, rowCount = nobs(fit), estimates = I(unname(coef(fit))),
    standardErrors = I(unname(sqrt(diag(vcov(fit))))), robustErrors = I(unname(sqrt(diag(sandwich::vcovHC(fit))))),
    deviance = deviance(fit), nullDeviance = fit$null.deviance, aic = AIC(fit),
    predictions = unname(predictions$fit), predictionErrors = unname(predictions$se.fit)
  )
}
fits <- list(
  describe_fit("y ~ a * b + ns(`two words`, df = 4)"),
  describe_fit("log(y) ~ poly(a, 3) * h"),
  describe_fit("1/y ~ bs(a, knots = quantile(a, c(0.3, 0.6))) + b"),
  describe_fit("I(y - a) ~ a + relevel(factor(k), ref = '4')"),
  describe_fit("y ~ ns(a, knots = 4:5, Boundary.knots = c(2, 8))"),
  describe_fit("y ~ ns(a, 3) + poly(`two words`, 2) + scale(time) + gappy"),
  describe_fit("y ~ cut(a, 3) + cut(b, seq(-1, 2, by = 1), right = FALSE)"),
  describe_fit("y ~ cut(a, quantile(a), include.lowest = TRUE) * b"),
  describe_fit("y ~ a + offset(2 * b) + offset(log(time))"),
  describe_fit("I(y > 9) ~ a * h + b", "logistic"),
  describe_fit("cbind(successes, failures) ~ ns(b, 2) + g", "logistic"),
  describe_fit("cbind(successes, time - successes) ~ b + offset(a / 10)", "logistic"),
  describe_fit("events ~ b * h + offset(log(time))", "poisson"),
  describe_fit("events ~ b + g + offset(log(time^3 * 1e6))", "poisson"),
  describe_fit("y ~ b * h + offset(a / 400)", "gamma"),
  describe_fit("events ~ 0 + h + offset(log(time))", "poisson")
)

expected <- list(
  version = R.version.string, data = outcomes[[1]], cases = outcomes[[2]], formulaColumns = names(data),
  matrices = matrices, fits = fits
)
json <- toJSON(expected, digits = I(12), auto_unbox = TRUE, null = "null", na = "null", dataframe = "columns")
write(json, "../formulas-expected.json")
