# Evaluates the expressions of test/reference/expressions.test.ts on simulated data. Run from this directory: Rscript expressions.R

library(jsonlite)
set.seed(5)

row_count <- 24
data <- data.frame(
  x = round(rnorm(row_count, 1, 2), 2), k = sample(0:5, row_count, TRUE), g = sample(c("a", "b", "c"), row_count, TRUE),
  flag = sample(c(TRUE, FALSE), row_count, TRUE), day = as.Date("2024-01-01") + sample(0:90, row_count)
)
data$x[c(3, 10)] <- NA
data$g[c(5, 10)] <- NA
data$flag[7] <- NA

expressions <- c(
  "-x^2 + 2^-k * 3 - k / 4", "x %% 2 + (-k) %/% 2", "1 / k", "log(x)", "log(k, base = 2)", "sqrt(x) + exp(-k)",
  "log10(abs(x)) + log2(k + 1)", "sin(pi * x) + cos(k) * tan(x) - atan(k)", "round(k / 2) + floor(x) - ceiling(x)",
  "round(x / 3, digits = 1)", "pmin(x, k, 2) + pmax(x, 0)", "x > 1 & k < 3", "x > 1 | g == 'a'", "!x > 1", "g != 'b'",
  "is.na(x) + is.na(g)", "g %in% c('a', 'z')", "!(k %in% 1:3)", "g %in% c('b', NA)", "flag & k > 1", "flag == TRUE",
  "day >= '2024-02-15'", "ifelse(is.na(x), median(x, na.rm = TRUE), x)", "ifelse(x > 0, log(x), 0)",
  "ifelse(k > 2, 'many', g)", "ifelse(k > 2, NA, 'few')", "(x - mean(x, na.rm = TRUE)) / sd(x, na.rm = TRUE)", "scale(x)",
  "k - median(k) + var(k) + sum(flag, na.rm = TRUE)", "(k - min(k)) / max(k - mean(k))", "cut(x, c(-Inf, 0, 2.5, Inf))",
  "cut(k, c(0, 2, 5), right = FALSE)", "cut(k, breaks = c(0, 2, 5), labels = c('low', 'high'), include.lowest = TRUE)"
)

evaluate <- function(text) {
  value <- suppressWarnings(eval(str2lang(text), data))
  if (is.character(value) || is.factor(value)) as.character(value) else ifelse(is.finite(value), value, NA) + 0
}
results <- lapply(expressions, function(text) list(expression = text, values = c(evaluate(text))))
csv <- paste(capture.output(write.csv(data, row.names = FALSE, quote = FALSE)), collapse = "\n")
write_json(list(csv = csv, results = results), "../expressions-expected.json", auto_unbox = TRUE, digits = NA, na = "null")
