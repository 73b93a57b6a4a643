# Writes forecast-stl-values.json, when run in this folder: mstl on seeded series, keyed by "rows, period".
library(forecast)
source("seeded.R")

entry <- function(rows, period) {
  x <- ts(cumsum(noise(rows, 1)) + 2 * sin(2 * pi * (1:rows - 1) / period), frequency = period)
  parts <- mstl(x)
  kept <- round(seq(1, rows, length.out = 9))
  listed <- function(values) sprintf("[%s]", paste(sprintf("%.12g", values), collapse = ", "))
  sprintf(
    '"%d, %d": {"rows": %s, "trend": %s, "season": %s, "strength": %.12g}',
    rows, period, listed(kept - 1), listed(parts[kept, 2]), listed(parts[kept, 3]), forecast:::seas.heuristic(x)
  )
}

entries <- mapply(entry, c(5, 9, 25, 62, 131, 200, 530, 6000), c(2, 4, 12, 4, 12, 7, 52, 24))
writeLines(c("{", paste(entries, collapse = ",\n"), "}"), "forecast-stl-values.json")
