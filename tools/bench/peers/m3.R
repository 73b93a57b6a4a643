# R's auto.arima or ets on each series.
source("side.R")
series <- jsonlite::fromJSON(given$file, simplifyDataFrame = FALSE)

work <- function() lapply(series, function(s) {
  fit <- (if (given$model == "arima") auto.arima else ets)(ts(s$x, frequency = s$period))
  forecast(fit, h = length(s$xx))
})

form <- function(path) {
  if (given$model == "ets") return(path$method)
  paste(c(path$model$arma[c(1, 6, 2, 3, 7, 4)], length(coef(path$model))), collapse = ",")
}

paths <- work()
errors <- mapply(function(s, path) mean(abs(s$xx - path$mean)) / mean(abs(diff(s$x, s$period))), series, paths)
serve(mean(errors), work, sapply(paths, form))
