# R's auto.arima on one long series.
source("side.R")
returns <- readBin(given$file, "double", file.size(given$file) / 8)
work <- function() auto.arima(returns)
serve(work()$loglik, work)
