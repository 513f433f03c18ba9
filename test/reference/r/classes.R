# Simulates the problems of test/reference/classes.test.ts and fits them. Run from this directory: Rscript classes.R
# nnet's multinom and MASS's polr stop near 1e-6, so VGAM's fit is polished, and they confirm the result.

library(jsonlite)
suppressMessages(library(VGAM))
set.seed(15)

draw_class <- function(eta) apply(exp(eta - apply(eta, 1, max)), 1, function(p) sample(length(p), 1, prob = p))

fit_vgam <- function(formula, family, data, w, iterations = 200) {
  environment(formula) <- environment()
  suppressWarnings(vglm(formula, family, data, weights = w, control = vglm.control(epsilon = 1e-13, maxit = iterations, criterion = "coefficients")))
}

# Newton steps, and errors from the observed information, which a complex step differentiates exactly.
polish <- function(estimates, compute_gradient) {
  compute_hessian <- function(theta) sapply(seq_along(theta), function(j) Im(compute_gradient(theta + 1e-30i * (seq_along(theta) == j))) * 1e30)
  for (step in 1:100) estimates <- estimates - drop(chol2inv(chol(compute_hessian(estimates))) %*% compute_gradient(estimates))
  list(estimates = I(estimates), standardErrors = I(sqrt(diag(chol2inv(chol(compute_hessian(estimates)))))))
}

describe_multinomial <- function(formula, data, w = rep(1, nrow(data))) {
  environment(formula) <- environment()
  fit <- fit_vgam(formula, multinomial(refLevel = 1), data, w)
  x <- model.matrix(formula, data)
  y <- model.matrix(~ factor(model.response(model.frame(formula, data))))[, -1, drop = FALSE]
  compute_gradient <- function(theta) {
    eta <- cbind(0, x %*% matrix(theta, ncol(x)))
    odds <- exp(eta - apply(Re(eta), 1, max))
    as.vector(crossprod(x, w * ((odds / rowSums(odds))[, -1] - y)))
  }
  estimates <- as.vector(t(matrix(coef(fit), ncol(y))))
  c(polish(estimates, compute_gradient), list(deviance = deviance(fit), fitted = unname(fitted(fit)[1:3, ])))
}

describe_ordinal <- function(formula, data, w = rep(1, nrow(data))) {
  data$y <- ordered(model.response(model.frame(formula, data)))
  fit <- fit_vgam(update(formula, y ~ .), cumulative(parallel = TRUE), data, w)
  thresholds <- seq_len(nlevels(data$y) - 1)
  estimates <- unname(c(-coef(fit)[-thresholds], coef(fit)[thresholds]))
  x <- model.matrix(formula, data)[, -1, drop = FALSE]
  compute_gradient <- function(theta) {
    k <- as.integer(data$y)
    cuts <- c(-1e3, theta[ncol(x) + thresholds], 1e3)
    eta <- drop(x %*% theta[seq_len(ncol(x))])
    logistic <- function(z) ifelse(Re(z) > 0, 1 / (1 + exp(-z)), exp(z) / (1 + exp(z)))
    below <- w * logistic(cuts[k] - eta) * (k > 1)
    above <- w * logistic(eta - cuts[k + 1]) * (k < max(k))
    gap <- ifelse(k > 1 & k < max(k), w * exp(cuts[k] - cuts[k + 1]) / (1 - exp(cuts[k] - cuts[k + 1])), 0)
    c(crossprod(x, above - below), sapply(thresholds, function(j) sum((below + gap)[k == j + 1]) - sum((above + gap)[k == j])))
  }
  c(polish(estimates, compute_gradient), list(deviance = deviance(fit), fitted = unname(fitted(fit)[1:3, ])))
}

row_count <- 150
data <- data.frame(
  x = round(runif(row_count, 1, 9), 2), year = 2000 + sample(0:24, row_count, TRUE),
  group = sample(c("a", "b", "c"), row_count, TRUE), weight = sample(1:4, row_count, TRUE)
)
data$kind <- c("ash", "birch", "cedar", "dogwood")[draw_class(with(data, cbind(0, x / 2 - 2.5, (year - 2012) / 8, (group == "b") - x / 9)))]
data$grade <- with(data, findInterval(0.5 * x - (year - 2012) / 10 + (group == "c") + rlogis(row_count), c(1, 2.2, 4)) + 1)

confirm <- function(reference, fit, estimates) {
  stopifnot(all.equal(as.vector(reference$estimates), unname(estimates), tolerance = 1e-4))
  stopifnot(all.equal(as.vector(reference$standardErrors), unname(sqrt(diag(vcov(fit)))), tolerance = 1e-3))
  c(reference, aic = reference$deviance + 2 * fit$edf)
}
fit_multinom <- function(formula, w = rep(1, row_count), table = data) {
  environment(formula) <- environment()
  fit <- nnet::multinom(formula, table, weights = w, trace = FALSE, reltol = 1e-15, maxit = 5000, Hess = TRUE)
  confirm(describe_multinomial(formula, table, w), fit, as.vector(t(coef(fit))))
}
fit_polr <- function(formula, w = rep(1, row_count)) {
  environment(formula) <- environment()
  fit <- MASS::polr(update(formula, factor(grade) ~ .), data, weights = w, Hess = TRUE, control = list(reltol = 1e-15, maxit = 5000))
  confirm(describe_ordinal(formula, data, w), fit, c(coef(fit), fit$zeta))
}
binary_fits <- lapply(sort(unique(data$kind)), function(class) {
  fit <- glm(kind == class ~ x + group, binomial, data, epsilon = 1e-14)
  glm(kind == class ~ x + group, binomial, data, start = coef(fit))
})
binary_fitted <- sapply(binary_fits, function(fit) unname(fitted(fit)[1:3]))
fits <- list(
  multinomial = fit_multinom(kind ~ x + group),
  multinomialYears = describe_multinomial(kind ~ x + year, data),
  multinomialWeights = fit_multinom(kind ~ x * group, data$weight),
  multinomialNoIntercept = fit_multinom(kind ~ 0 + x + weight),
  multinomialReference = fit_multinom(kind ~ x, table = transform(data, kind = relevel(factor(kind), "cedar"))),
  ordinal = fit_polr(grade ~ x + group),
  ordinalYears = describe_ordinal(grade ~ x + year, data),
  ordinalWeights = fit_polr(grade ~ x * group, data$weight),
  oneVsAll = list(
    estimates = unname(unlist(lapply(binary_fits, coef))),
    standardErrors = unname(unlist(lapply(binary_fits, function(fit) sqrt(diag(vcov(fit)))))),
    deviance = sum(sapply(binary_fits, deviance)), fitted = binary_fitted / rowSums(binary_fitted)
  )
)

# Brant (1990): a Wald test that the logistic models of the splits have the same slopes.
compute_brant <- function(formula) {
  x <- model.matrix(formula, data)
  splits <- lapply(1:3, function(k) {
    fit <- glm.fit(x, data$grade > k, family = binomial(), control = list(epsilon = 1e-14))
    list(slopes = coef(fit)[-1], p = fitted(fit), bread = solve(crossprod(x, x * fitted(fit) * (1 - fitted(fit)))))
  })
  covariance <- do.call(rbind, lapply(1:3, function(k) do.call(cbind, lapply(1:3, function(l) {
    w <- splits[[max(k, l)]]$p - splits[[k]]$p * splits[[l]]$p
    (splits[[k]]$bread %*% crossprod(x, x * w) %*% splits[[l]]$bread)[-1, -1]
  }))))
  sapply(c(list(seq_len(ncol(x) - 1)), seq_len(ncol(x) - 1)), function(terms) {
    contrast <- kronecker(cbind(1, -diag(2)), diag(ncol(x) - 1)[terms, , drop = FALSE])
    difference <- contrast %*% unlist(lapply(splits, `[[`, "slopes"))
    drop(crossprod(difference, solve(contrast %*% covariance %*% t(contrast), difference)))
  })
}

# Small problems with rare classes, ties, outliers and odd units. A linear programme says which are separated.
is_separated <- function(x, y, is_ordinal) {
  count <- max(y)
  unit <- function(k) replace(numeric(count), k, 1)
  margins <- do.call(rbind, lapply(seq_along(y), function(i) {
    if (!is_ordinal) return(t(sapply(setdiff(seq_len(count), y[i]), function(k) kronecker((unit(y[i]) - unit(k))[-1], x[i, ]))))
    rbind(if (y[i] < count) c(-x[i, -1], unit(y[i])[-count]), if (y[i] > 1) c(x[i, -1], -unit(y[i] - 1)[-count]))
  }))
  both <- cbind(margins, -margins)
  bounds <- c(runif(nrow(both)) * 1e-11, rep(1, ncol(both)))
  boot::simplex(colSums(both), rbind(-both, diag(ncol(both))), bounds, maxi = TRUE, n.iter = 5000, eps = 1e-14)$value > 1e-5
}
awkward <- lapply(1:120, function(index) {
  count <- sample(14:30, 1)
  z <- cbind(round(rt(count, sample(c(1.5, 30), 1)), sample(0:2, 1)), rbinom(count, 1, 0.35))
  z[1:2, 2] <- 0:1
  strength <- sample(c(0.3, 1, 3, 8), 1)
  is_ordinal <- index %% 2 == 0
  y <- if (is_ordinal) findInterval(strength * (z[, 1] + 2 * z[, 2]) + rlogis(count), strength * c(-1, 0.5, 0.8))
    else draw_class(strength * cbind(0, z[, 1], z[, 2] - z[, 1] - 0.5))
  y <- as.integer(factor(replace(y, 1:2, if (length(unique(y)) < 3) c(7, 8) else y[1:2])))
  problem <- data.frame(u = z[, 1] * sample(c(1e-3, 1, 1e3), 1), v = z[, 2], y = y, w = sample(c(1, 1, 1, 20), count, TRUE))
  separated <- is_separated(cbind(1, z), y, is_ordinal)
  fit <- if (!separated) (if (is_ordinal) describe_ordinal else describe_multinomial)(y ~ u + v, problem, problem$w)
  c(list(family = if (is_ordinal) "ordinal" else "multinomial", data = problem, separated = unname(separated)), fit[c("estimates", "standardErrors")])
})

write_json(
  list(data = data, fits = fits, brant = compute_brant(~ x + group), awkward = awkward), "../classes-expected.json",
  dataframe = "columns", auto_unbox = TRUE, digits = I(15)
)
