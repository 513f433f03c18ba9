# The coefficients of the best subset by AIC, from leaps.
data <- data.table::fread(commandArgs(TRUE)[1], data.table = FALSE)
search <- leaps::regsubsets(y ~ ., data, nvmax = ncol(data) - 1)
rss <- summary(search)$rss
estimates <- coef(search, which.min(nrow(data) * log(rss) + 2 * seq_along(rss)))
cat("[", paste(sprintf("%.17g", estimates), collapse = ","), "]\n")
