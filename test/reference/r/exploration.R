# Analyses the simulated data of comparison.R, for test/reference/exploration.test.ts. Run from this directory: Rscript exploration.R

suppressMessages(for (name in c("jsonlite", "car", "emmeans", "splines", "nnet")) library(name, character.only = TRUE))
data <- read.csv("comparison.csv", stringsAsFactors = TRUE)
pdf(NULL)

# glm keeps the weights of its last iteration but one, so it is restarted from its own result.
fit_glm <- function(formula, family) {
  fit <- NULL
  for (round in 1:8) fit <- do.call(glm, list(formula, family, data, start = coef(fit), epsilon = 1e-14, maxit = 100))
  fit
}
# The ends and the middle of a plotted curve.
list_positions <- function(values) seq(min(values), max(values), length.out = 3)
estimate_means <- function(fit, variables, at) {
  means <- as.data.frame(emmeans(fit, variables, at = at, type = "response", data = data))
  unname(as.list(means[c(length(variables) + 1, ncol(means) - 1, ncol(means))]))
}
x <- list_positions(data$x)
spline_fit <- lm(y ~ ns(x, df = 3) * group + z + site, data)
class_fit <- multinom(grade ~ x + z, data, reltol = 1e-15, maxit = 1000, trace = FALSE)
class_means <- as.data.frame(emmeans(class_fit, ~ x + grade, at = list(x = x), mode = "prob"))
class_margin <- with(class_means, qnorm(0.975) * SE / (prob * (1 - prob)))
effects <- list(
  spline = estimate_means(spline_fit, c("x", "group"), list(x = x, site = "east")),
  levels = estimate_means(spline_fit, "site", list(group = "a")),
  quartiles = estimate_means(fit_glm(cured ~ x * z + treated, binomial), c("x", "z"), list(x = x, z = quantile(data$z, 1:3 / 4, names = FALSE), treated = 0)),
  logged = estimate_means(lm(log(y) ~ log(x) + z, data), "x", list(x = exp(list_positions(log(data$x))))),
  classes = with(class_means, list(prob, plogis(qlogis(prob) - class_margin), plogis(qlogis(prob) + class_margin)))
)

list_added <- function(fit) unname(lapply(avPlots(fit, ask = FALSE), function(points) unname(t(points[1:5, ]))))
poisson_fit <- fit_glm(count ~ x + group + offset(log(w)), poisson)
data$working <- poisson_fit$linear.predictors - log(data$w) + residuals(poisson_fit, "working")
data$working_weight <- poisson_fit$weights
added <- list(
  linear = list_added(lm(y ~ x * z + group, data)),
  weighted = list_added(lm(y ~ year + x, data, weights = w)),
  poisson = list_added(lm(working ~ x + group, data, weights = working_weight))
)

smooth_values <- function(x, y, span) unname(predict(loess(y ~ x, span = span, surface = "direct"), seq(min(x), max(x), length.out = 81)))
smoothers <- with(data, list(
  wide = smooth_values(x, y, 0.75),
  narrow = smooth_values(x, y, 0.2),
  tied = smooth_values(year, y, 0.5),
  logged = exp(smooth_values(log(x), log(y), 0.75)),
  residuals = smooth_values(z, residuals(lm(y ~ x + z)), 0.4)
))

columns <- data[c("x", "year", "gappy", "y")]
test_independence <- function(down, across) {
  test <- suppressWarnings(chisq.test(data[[down]], data[[across]]))
  list(counts = unname(unclass(test$observed)), test = unname(c(test$statistic, test$parameter, test$p.value)))
}
boxes <- boxplot(gappy ~ group, data, plot = FALSE)

write_json(list(
  effects = effects, added = added, smoothers = smoothers,
  correlations = sapply(c("pearson", "spearman"), function(method) unname(cor(columns, use = "pairwise", method = method)), simplify = FALSE),
  crossed = list(group = test_independence("group", "grade"), site = test_independence("site", "cured")),
  boxes = list(levels = t(boxes$stats), counts = boxes$n, outliers = sort(boxplot(y ~ site, data, plot = FALSE)$out))
), "../exploration-expected.json", digits = NA)
