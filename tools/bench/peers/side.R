# The peer's side of a comparison; against-peer.ts describes the exchange.
suppressMessages(library(forecast))

given <- jsonlite::fromJSON(commandArgs(TRUE)[1])

say <- function(value) cat(jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA), "\n", sep = "")

serve <- function(answer, work, details = list()) {
  say(c(list(answer), as.list(details)))
  input <- file("stdin", "r")
  while (length(slice_ms <- readLines(input, 1))) {
    best <- Inf
    until <- Sys.time() + as.numeric(slice_ms) / 1e3
    while (best == Inf || Sys.time() < until) best <- min(best, system.time(work())[["elapsed"]])
    peak <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
    say(list(name = "R", ms = 1e3 * best, peakMb = as.numeric(gsub("\\D", "", peak)) / 1024))
  }
}
