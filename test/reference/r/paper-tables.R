# Expected values for test/reference/paper-tables.test.ts, from the simulated data of comparison.R.
# Run from this directory: Rscript paper-tables.R

suppressMessages(for (name in c("jsonlite", "MASS", "nnet", "splines", "sandwich")) library(name, character.only = TRUE))
data <- read.csv("comparison.csv", stringsAsFactors = TRUE)
complete <- data[!is.na(data$gappy), ]

describe_number <- function(values, groups) {
  parts <- unname(c(list(values), split(values, groups)))
  list(
    means = lapply(parts, function(part) c(mean(part), sd(part))),
    meanP = oneway.test(values ~ groups)$p.value,
    medians = lapply(parts, function(part) unname(quantile(part, c(0.5, 0.25, 0.75)))),
    medianP = kruskal.test(values, groups)$p.value
  )
}

describe_columns <- function(rows, groups) {
  counts <- table(rows$group, groups)
  list(
    year = describe_number(rows$year, factor(groups)),
    counts = unname(unclass(counts)),
    countP = chisq.test(counts, correct = FALSE)$p.value
  )
}

repeated <- data[rep(seq_len(nrow(data)), data$w), ]
# `treated` successes in `w` trials.
trial_outcomes <- as.integer(sequence(data$w) <= repeated$treated)

# glm keeps the weights of its last iteration but one, so it is restarted from its own result.
fit_glm <- function(formula, family, rows = data) {
  fit <- NULL
  for (round in 1:8) fit <- do.call(glm, list(formula, family, rows, start = coef(fit), epsilon = 1e-14, maxit = 100))
  fit
}

list_estimates <- function(fit, pattern = ".", covariance = vcov(fit)) {
  names <- grep(pattern, setdiff(names(coef(fit)), "(Intercept)"), value = TRUE)
  unname(cbind(coef(fit)[names], sqrt(diag(covariance))[names]))
}

list_crude <- function(fit_model, response, sides, patterns = rep(".", length(sides))) {
  do.call(rbind, unname(Map(function(side, pattern) list_estimates(fit_model(reformulate(side, response)), pattern), sides, patterns)))
}

list_robust <- function(side) {
  fit <- lm(reformulate(side, "y"), data)
  list_estimates(fit, covariance = vcovHC(fit))
}

expected <- list(
  descriptive = list(
    binary = describe_columns(complete, complete$cured),
    weighted = describe_columns(repeated, repeated$cured),
    trials = describe_columns(repeated, trial_outcomes),
    ordinal = describe_columns(data, data$grade)
  ),
  crude = list(
    logistic = list_crude(function(formula) fit_glm(formula, binomial, complete), "cured", c("x", "group", "gappy")),
    interaction = list_crude(
      function(formula) lm(formula, data), "y",
      c("x + I(x^2)", "site", "ns(z, df = 2)", "x * site + I(x^2)"), c(".", ".", ".", ":")
    ),
    offset = list_crude(function(formula) fit_glm(formula, poisson), "count", paste(c("x", "group"), "+ offset(log(w))")),
    negativeBinomial = list_crude(
      function(formula) glm.nb(formula, data, control = glm.control(epsilon = 1e-13, maxit = 200)), "count", c("x", "z")
    ),
    robust = rbind(list_robust("x"), list_robust("z"))
  ),
  multinomial = unname(coef(multinom(grade ~ x, data, trace = FALSE, reltol = 1e-15, maxit = 1000))[, "x"])
)
write_json(expected, "../paper-tables-expected.json", digits = I(17), auto_unbox = TRUE)
