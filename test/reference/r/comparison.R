# Simulates the data of test/reference/comparison.test.ts, and analyses it. Run from this directory: Rscript comparison.R

suppressMessages(for (name in c("jsonlite", "car", "leaps", "emmeans", "splines", "MASS", "sandwich")) library(name, character.only = TRUE))
set.seed(14)

row_count <- 120
data <- data.frame(
  x = round(runif(row_count, 1, 9), 2), z = round(rnorm(row_count), 2), year = 2000 + sample(0:24, row_count, TRUE),
  group = sample(c("a", "b", "c"), row_count, TRUE), site = sample(c("east", "west"), row_count, TRUE),
  treated = rbinom(row_count, 1, 0.5), w = sample(1:4, row_count, TRUE)
)
noise <- sprintf("n%d", 1:26)
for (name in noise) data[[name]] <- round(rnorm(row_count) + 0.4 * data$z, 2)
signal <- with(data, 0.3 * x - 0.6 * z + 0.25 * x * z + 0.8 * (group == "c") + 0.4 * treated + 0.3 * n3 - 1.8)
data$y <- round(10 + signal + rnorm(row_count), 3)
data$cured <- rbinom(row_count, 1, plogis(signal))
data$count <- rpois(row_count, exp(1 + 0.3 * signal))
data$grade <- as.character(cut(signal + rlogis(row_count), c(-Inf, -0.5, 1, Inf), c("g1", "g2", "g3")))
data$gappy <- replace(data$n1, c(3, 17, 40, 41), NA)
data$twice <- 2 * data$x

# glm keeps the weights of its last iteration but one, so it is restarted from its own result.
fit_glm <- function(formula, family, rows = data) {
  fit <- NULL
  for (round in 1:8) fit <- do.call(glm, list(formula, family, rows, start = coef(fit), epsilon = 1e-14, maxit = 100))
  fit
}

describe_tests <- function(table, statistic, p) {
  rows <- rownames(table) != "Residuals"
  data.frame(name = rownames(table), df = table$Df, statistic = table[[statistic]], pValue = table[[p]])[rows, ]
}
test_lm <- function(fit) describe_tests(suppressMessages(Anova(fit, singular.ok = TRUE)), "F value", "Pr(>F)")
test_glm <- function(fit) describe_tests(Anova(fit), "LR Chisq", "Pr(>Chisq)")
term_tests <- list(
  interactions = test_lm(lm(y ~ x * z + group * site + x:group, data)),
  weighted = test_lm(lm(y ~ ns(x, df = 3) + group + z, data, weights = w)),
  badlyScaled = test_lm(lm(y ~ year * x + I(year^2), data)),
  noIntercept = test_lm(lm(y ~ 0 + group + site + x, data)),
  redundant = test_lm(lm(y ~ x + twice + group, data)),
  logistic = test_glm(fit_glm(cured ~ x * z + group, binomial)),
  poisson = test_glm(fit_glm(count ~ group * z + offset(log(w)), poisson)),
  ordinal = local({
    compute_deviance <- function(formula) deviance(polr(formula, data, control = list(reltol = 1e-15)))
    statistic <- c(compute_deviance(factor(grade) ~ group), compute_deviance(factor(grade) ~ x)) - compute_deviance(factor(grade) ~ x + group)
    data.frame(name = c("x", "group"), df = 1:2, statistic, pValue = pchisq(statistic, 1:2, lower.tail = FALSE))
  })
)

describe_chain <- function(fits, statistic, p, ...) {
  table <- do.call(anova, c(fits, list(...)))[-1, ]
  list(aic = sapply(fits, AIC), bic = sapply(fits, BIC), df = I(table$Df), statistic = I(table[[statistic]]), pValue = I(table[[p]]))
}
complete <- data[!is.na(data$gappy), ]
chains <- list(
  linear = describe_chain(lapply(c(y ~ x, y ~ ns(x, df = 3) + group, y ~ ns(x, df = 3) + group * z + gappy), lm, complete), "F", "Pr(>F)"),
  polynomial = describe_chain(lapply(c(y ~ year, y ~ poly(year, 3)), lm, data), "F", "Pr(>F)"),
  offset = describe_chain(lapply(c(count ~ z + offset(log(x)), count ~ z + log(x)), fit_glm, poisson), "Deviance", "Pr(>Chi)", test = "LRT"),
  logistic = describe_chain(lapply(c(cured ~ 1, cured ~ x + z, cured ~ x * z + group), fit_glm, binomial), "Deviance", "Pr(>Chi)", test = "LRT")
)

scope <- ~ x * z + group * site + treated + n1 + n2 + n3 + x:group
run_step <- function(fit, response, direction, k) {
  full <- fit(update(scope, paste(response, "~ .")))
  start <- if (direction == "forward") fit(reformulate("1", response)) else full
  result <- step(start, list(lower = ~1, upper = scope), direction = direction, k = k, trace = 0)
  list(changes = I(substring(result$anova$Step[-1], 3)), criterion = AIC(result, k = k))
}
fit_linear <- function(formula) do.call(lm, list(formula, data))
fit_logistic <- function(formula) fit_glm(formula, binomial)
fit_plain_logistic <- function(formula) do.call(glm, list(formula, binomial, data, epsilon = 1e-14))
steps <- list()
for (direction in c("forward", "backward")) {
  for (criterion in c("aic", "bic")) {
    k <- if (criterion == "aic") 2 else log(row_count)
    steps[[paste("y", direction, criterion)]] <- run_step(fit_linear, "y", direction, k)
    steps[[paste("cured", direction, criterion)]] <- run_step(fit_plain_logistic, "cured", direction, k)
  }
}

leaps_result <- summary(regsubsets(reformulate(c("x", "z", "year", "treated", noise), "y"), data, nvmax = 30))
subsets <- list(rss = leaps_result$rss, bestByBic = names(which(leaps_result$which[which.min(leaps_result$bic), -1])))

# Every subset that respects marginality, fitted one by one.
search_all <- function(fit, response, labels) {
  sets <- unlist(lapply(0:length(labels), function(size) combn(labels, size, simplify = FALSE)), recursive = FALSE)
  sets <- Filter(function(set) all(unlist(strsplit(set, ":")) %in% set), sets)
  criteria <- sapply(sets, function(set) AIC(fit(reformulate(c("1", set), response))))
  as.vector(tapply(criteria, lengths(sets), min))
}
hierarchy <- c("x", "z", "group", "site", "n3", "x:z", "group:site")
exhaustive <- list(y = search_all(fit_linear, "y", hierarchy), cured = search_all(fit_logistic, "cured", hierarchy))

describe_estimates <- function(result) {
  table <- summary(result, infer = TRUE, level = 0.9, adjust = "none")
  columns <- as.data.frame(table)[-(1:(ncol(table) - 7))]
  data.frame(estimate = columns[[1]], standardError = columns[[2]], lower = columns[[4]], upper = columns[[5]], pValue = columns[[7]])
}
additive <- lm(y ~ x * z + group, data)
logistic <- fit_logistic(cured ~ x * z + group + treated)
contrast_groups <- function(fit, ...) describe_estimates(contrast(emmeans(fit, "group", ...), list(c(0, 1, -1), c(-1, 0.5, 0.5))))
contrasts <- list(
  linear = contrast_groups(additive), robust = contrast_groups(additive, vcov. = vcovHC(additive)), logistic = contrast_groups(logistic),
  equation = linearHypothesis(additive, "x + 2 * x:z = 1")[2, "Pr(>F)"]
)

# The derivatives by a predictor and by the coefficients are analytic.
average_effect <- function(fit, before, after) {
  inverse <- family(fit)$linkinv
  derivative <- family(fit)$mu.eta
  matrices <- lapply(list(before, after), function(rows) model.matrix(delete.response(terms(fit)), rows, xlev = fit$xlevels))
  eta <- lapply(matrices, function(matrix) drop(matrix %*% coef(fit)))
  gradient <- colMeans(derivative(eta[[2]]) * matrices[[2]] - derivative(eta[[1]]) * matrices[[1]])
  c(mean(inverse(eta[[2]]) - inverse(eta[[1]])), sqrt(drop(gradient %*% vcov(fit) %*% gradient)))
}
average_slope <- function(fit, slopes) {
  p <- fitted(fit)
  change <- drop(slopes %*% coef(fit))
  gradient <- colMeans(p * (1 - p) * (slopes + (1 - 2 * p) * change * model.matrix(fit)))
  c(mean(p * (1 - p) * change), sqrt(drop(gradient %*% vcov(fit) %*% gradient)))
}
set_column <- function(name, value) replace(data, name, value)
differentiate_terms <- function(name) model.matrix(terms(logistic), set_column(name, 1)) - model.matrix(terms(logistic), set_column(name, 0))
effects <- rbind(
  average_slope(logistic, differentiate_terms("x")), average_slope(logistic, differentiate_terms("z")),
  average_effect(logistic, set_column("group", "a"), set_column("group", "b")),
  average_effect(logistic, set_column("group", "a"), set_column("group", "c")),
  average_effect(logistic, set_column("treated", 0), set_column("treated", 1))
)
multinomial <- nnet::multinom(grade ~ x + site, data, reltol = 1e-16, maxit = 1000, trace = FALSE)
class_effects <- as.data.frame(contrast(
  emmeans(multinomial, ~ site | grade, counterfactuals = "site", mode = "prob", data = data), "revpairwise"
))

# confint interpolates a coarse profile, so the bounds are found here as roots, and checked against it.
find_profile <- function(fit, level) {
  matrix <- model.matrix(fit)
  bounds <- t(sapply(seq_along(coef(fit)), function(j) {
    excess <- function(value) {
      refit <- glm.fit(matrix[, -j], fit$y, family = family(fit), offset = value * matrix[, j], control = list(epsilon = 1e-14, maxit = 100))
      (refit$deviance - deviance(fit)) / summary(fit)$dispersion - qchisq(level, 1)
    }
    error <- sqrt(vcov(fit)[j, j])
    sapply(c(-4, 4), function(reach) uniroot(excess, coef(fit)[j] + c(0, reach * error), tol = 1e-13 * error)$root)
  }))
  stopifnot(max(abs(bounds - suppressMessages(confint(fit, level = level))) / sqrt(diag(vcov(fit)))) < 0.01)
  bounds
}
profiles <- list(
  logistic = find_profile(logistic, 0.95), probit = find_profile(fit_glm(cured ~ x + year, binomial("probit")), 0.99),
  poisson = find_profile(fit_glm(count ~ x + group, poisson), 0.8)
)

simple <- lm(y ~ x + z, data)
bootstrap <- boot::boot(data, function(rows, indices) coef(lm(y ~ x + z, rows[indices, ])), 20000)

leave_one_out <- function(formula, weights) {
  errors <- sapply(seq_len(row_count), function(row) data$y[row] - predict(do.call(lm, list(formula, data[-row, ], weights = weights[-row])), data[row, ]))
  sqrt(weighted.mean(errors^2, weights))
}
hosmer_lemeshow <- function(y, p) {
  groups <- cut(p, unique(quantile(p, 0:10 / 10)), include.lowest = TRUE)
  expected <- xtabs(cbind(p, 1 - p) ~ groups)
  sum((xtabs(cbind(y, 1 - y) ~ groups) - expected)^2 / expected)
}
training <- data[data$year < 2018, ]
test <- data[data$year >= 2018, ]
test_probabilities <- predict(fit_glm(cured ~ x * z, binomial, training), test, type = "response")

write.csv(data, "comparison.csv", row.names = FALSE, quote = FALSE)
write_json(list(
  termTests = term_tests, chains = chains, steps = steps, subsets = subsets, exhaustive = exhaustive, contrasts = contrasts,
  effects = effects, classEffects = class_effects[c("estimate", "SE")], profiles = profiles,
  wald99 = unname(confint(simple, level = 0.99)), prediction80 = predict(simple, data[1, ], interval = "prediction", level = 0.8)[2:3],
  bootstrap = t(apply(bootstrap$t, 2, quantile, c(0.025, 0.975), names = FALSE)),
  leaveOneOut = list(
    weighted = leave_one_out(y ~ x * z + group, data$w), spline = leave_one_out(y ~ ns(x, df = 3), rep(1, row_count))
  ),
  hosmerLemeshow = list(training = hosmer_lemeshow(data$cured, fitted(logistic)), test = hosmer_lemeshow(test$cured, test_probabilities)),
  testSet = list(
    rootMeanSquare = sqrt(mean((test$y - predict(lm(y ~ ns(x, df = 3) + group, training), test))^2)),
    confusion = as.vector(table(test_probabilities >= 0.5, test$cured))
  )
), "../comparison-expected.json", digits = NA, auto_unbox = TRUE, rownames = FALSE, na = "null")
