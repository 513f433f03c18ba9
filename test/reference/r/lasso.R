# Writes ../lasso-expected.json: simulated problems, with glmnet's fits. Run it from this directory: Rscript lasso.R
#
# Slopewise minimises (1/m)·Σ wᵢ·lossᵢ + (λ₁/m)·Σ|θⱼ| + (λ₂/2m)·Σθⱼ², on terms scaled by their sample standard deviation.
# glmnet's lambda is then (λ₁ + λ₂) / Σw, and its alpha is λ₁ / (λ₁ + λ₂), with standardize = FALSE on scale(x).
# Its "gaussian" also standardises y, which rescales the ridge part, so the elastic net takes the family object.
suppressMessages(library(glmnet))
glmnet.control(epsnr = 1e-15, mxitnr = 1000, pmin = 1e-15)
set.seed(15)

toJson <- function(value) {
  if (is.list(value)) {
    items <- vapply(value, toJson, "")
    if (is.null(names(value))) return(paste0("[", paste(items, collapse = ",\n"), "]"))
    return(paste0("{", paste0('"', names(value), '":', items, collapse = ","), "}"))
  }
  text <- if (is.character(value)) paste0('"', value, '"') else if (is.logical(value)) tolower(value) else sprintf("%.15g", value)
  if (length(value) == 1) text else paste0("[", paste(text, collapse = ","), "]")
}

families <- list(
  linear = list(spec = list(family = "linear"), glmnet = gaussian(), draw = function(eta) round(eta + rnorm(length(eta)), 3)),
  logistic = list(spec = list(family = "logistic"), glmnet = binomial(), draw = function(eta) rbinom(length(eta), 1, plogis(3 * eta))),
  probit = list(spec = list(family = "logistic", link = "probit"), glmnet = binomial("probit"), draw = function(eta) rbinom(length(eta), 1, pnorm(eta))),
  poisson = list(spec = list(family = "poisson"), glmnet = poisson(), draw = function(eta) rpois(length(eta), exp(1 + eta / 2))),
  gamma = list(spec = list(family = "gamma", link = "log"), glmnet = Gamma("log"), draw = function(eta) signif(rgamma(length(eta), 4, 4 / exp(eta / 2)), 4))
)

simulate <- function(name, rowCount, termCount, correlation, fraction, ridge = 0, isWeighted = FALSE, isScaled = TRUE, intercept = TRUE) {
  family <- families[[name]]
  z <- sqrt(1 - correlation) * matrix(rnorm(rowCount * termCount), rowCount) + sqrt(correlation) * rnorm(rowCount)
  y <- family$draw(z[, 1] - 0.7 * z[, 2] + 0.3 * z[, 3])
  units <- if (isScaled) 10^sample(-3:3, termCount, TRUE) else rep(1, termCount)
  x <- signif(sweep(z + 2 * intercept, 2, units, "*"), 4)
  w <- if (isWeighted) sample(1:5, rowCount, TRUE) / 2 else rep(1, rowCount)
  scales <- if (isScaled) apply(x, 2, sd) else rep(1, termCount)
  centres <- colMeans(x) * intercept
  scaled <- scale(x, centres, scales)
  lasso <- signif(fraction * max(abs(crossprod(scaled, w * (y - weighted.mean(y, w))))), 2)
  lambda <- (lasso + ridge) / sum(w)
  fit <- suppressWarnings(glmnet(scaled, y, family$glmnet, w, alpha = lasso / (lasso + ridge), lambda = lambda * c(8, 4, 2, 1),
                standardize = FALSE, intercept = intercept, thresh = 1e-25, maxit = 1e8))
  slopes <- as.numeric(fit$beta[, 4]) / scales
  columns <- c(setNames(asplit(x, 2), paste0("x", seq_len(termCount))), list(y = y), if (isWeighted) list(w = w))
  list(
    title = paste0(name, ", ", rowCount, " × ", termCount, ", correlation ", correlation, if (ridge) ", elastic net", if (isWeighted) ", weighted", if (!isScaled) ", raw", if (!intercept) ", no intercept"),
    model = c(family$spec, list(response = "y", lasso = lasso, ridge = ridge, ridgeOnScaled = isScaled, intercept = intercept), if (isWeighted) list(weights = "w")),
    columns = lapply(columns, as.numeric),
    theta = c(if (intercept) fit$a0[[4]] - sum(centres * slopes), slopes)
  )
}

cases <- unlist(lapply(names(families), function(name) list(
  simulate(name, 40, 6, 0.3, 0.2),
  simulate(name, 40, 5, 0.5, 0.1, ridge = 3, isWeighted = TRUE),
  simulate(name, 30, 5, 0.2, 0.15, isScaled = FALSE),
  simulate(name, 30, 4, 0, 0.1, intercept = FALSE),
  simulate(name, 15, 30, 0.4, 0.05),
  simulate(name, 25, 8, 0.99, 0.02)
)), recursive = FALSE)
writeLines(toJson(cases), "../lasso-expected.json")
