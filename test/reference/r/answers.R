# The expected answers of test/reference/answers.test.ts. Run from this directory: Rscript answers.R

library(jsonlite)
data <- read.csv("training.csv", stringsAsFactors = TRUE)
case <- data.frame(age = 4.5, site = "west")

describe_term <- function(fit, term, interval) {
  row <- coef(summary(fit))[term, ]
  list(
    estimate = row[[1]], standardError = row[[2]], statistic = row[[3]], pValue = row[[4]],
    intervalLower = interval[term, 1], intervalUpper = interval[term, 2],
    deviance = deviance(fit), aic = AIC(fit), bic = BIC(fit), rowCount = nobs(fit)
  )
}

linear <- lm(height ~ age * site, data)
linear_summary <- summary(linear)
f <- linear_summary$fstatistic
confidence <- predict(linear, case, interval = "confidence", level = 0.9)
prediction <- predict(linear, case, interval = "prediction", level = 0.9)
# glm keeps the weights of its last iteration but one, so it is restarted at its estimate.
fit_glm <- function(formula, family) glm(formula, family, data, start = coef(glm(formula, family, data, epsilon = 1e-14)))
logistic <- fit_glm(cured ~ age + site, binomial)
counts <- fit_glm(survived ~ age + site, poisson)
describe_glm <- function(fit) c(describe_term(fit, "age", confint.default(fit, level = 0.9)), list(
  ratio = exp(coef(fit)[["age"]]), pseudoRSquared = 1 - fit$deviance / fit$null.deviance,
  prediction = predict(fit, case, type = "response")[[1]]
))
classes <- nnet::multinom(site ~ age, data, reltol = 1e-16, trace = FALSE)
curve <- nls(height ~ a * age^b, data, list(a = 1, b = 0.3), nls.control(tol = 1e-8), algorithm = "port")

# Seven steps of batch gradient descent on height ~ age.
descend <- function(x, factor = 1) {
  X <- cbind(1, x)
  theta <- c(0, 0)
  for (step in 1:7) theta <- theta - 0.02 * factor * colMeans(X * drop(X %*% theta - data$height))
  list(slope = theta[[2]], cost = mean((X %*% theta - data$height)^2) / 2)
}
scaled <- drop(scale(data$age))

write_json(list(
  linear = c(describe_term(linear, "age:sitewest", confint(linear, level = 0.9)), list(
    rSquared = linear_summary$r.squared, adjustedRSquared = linear_summary$adj.r.squared,
    residualStandardDeviation = sigma(linear), fStatistic = f[[1]], fPValue = pf(f[[1]], f[[2]], f[[3]], lower.tail = FALSE),
    bestCost = mean(resid(linear)^2) / 2, prediction = confidence[[1]], confidenceLower = confidence[[2]],
    confidenceUpper = confidence[[3]], predictionLower = prediction[[2]], predictionUpper = prediction[[3]]
  )),
  logistic = describe_glm(logistic),
  poisson = describe_glm(counts),
  multinomial = list(estimate = coef(classes)["west", "age"], prediction = predict(classes, case, "probs")[["west"]]),
  equation = list(estimate = coef(curve)[["b"]], standardError = coef(summary(curve))["b", 2], prediction = predict(curve, case)[[1]]),
  descent = list(
    raw = descend(data$age), doubled = descend(data$age, 2), scaled = descend(scaled),
    population = descend(scaled * sqrt(nrow(data) / (nrow(data) - 1))), deviation = sd(data$age)
  )
), "../answers-expected.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
