# Writes forecast-values.json, when run in this folder: Arima, auto.arima, ets and thetaf on the series of classical-series.ts.
library(forecast)
source("seeded.R")

recursive <- function(shocks, ...) as.numeric(stats::filter(shocks, c(...), "recursive"))
lagged <- function(x) c(0, head(x, -1))
wave <- function(rows, period) sin(2 * pi * (1:rows - 1) / period)
series <- list(
  arma = 10 + recursive(noise(300, 1) + 0.4 * lagged(noise(300, 1)), 0.5, -0.3),
  drifting = 50 + cumsum(0.3 + recursive(noise(120, 2), 0.5)),
  nearUnitRoot = recursive(noise(400, 3), 0.995),
  monthly = (100 + cumsum(0.5 + noise(132, 4))) * (1 + 0.2 * wave(132, 12) + 0.02 * noise(132, 5)),
  quarterly = 40 + cumsum(0.4 * noise(60, 6)) + 3 * wave(60, 4) + noise(60, 7)
)
series$gapped <- replace(series$monthly, c(5, 30:33, 77, 131), NA)
series$gappedArma <- replace(series$arma, seq(7, 300, 9), NA)
regressors <- cbind(a = noise(126, 8), b = cumsum(noise(126, 9)))
series$explained <- series$drifting + as.numeric(regressors[1:120, ] %*% c(2, -1))
periods <- c(monthly = 12, gapped = 12, quarterly = 4)
period <- function(name) if (name %in% names(periods)) periods[[name]] else 1
x <- function(name) ts(series[[name]], frequency = period(name))

path <- function(fit, ...) {
  ahead <- forecast(fit, level = c(80, 95), ...)
  list(mean = as.numeric(ahead$mean), lo80 = as.numeric(ahead$lower[, 1]), hi95 = as.numeric(ahead$upper[, 2]))
}
arima <- function(name, fit, options, ...) c(
  list(
    series = name, options = c(period = period(name), options), orders = fit$arma[c(1, 6, 2, 3, 7, 4)], logLikelihood = fit$loglik,
    criteria = c(fit$aic, fit$aicc, fit$bic), values = I(unname(coef(fit))), standardErrors = I(unname(sqrt(diag(fit$var.coef))))
  ),
  path(fit, h = 6, ...)
)
fixed <- function(name, order, seasonal = c(0, 0, 0), constant = order[2] + seasonal[2] == 0) {
  fit <- Arima(x(name), order, seasonal, include.constant = constant)
  arima(name, fit, list(order = order, seasonal = seasonal, constant = constant))
}
automatic <- function(name, criterion = "aicc") arima(name, auto.arima(x(name), ic = criterion), list(criterion = criterion))
smoothing <- function(name, model = "ZZZ", damped = NULL) {
  fit <- ets(x(name), model, damped)
  c(list(series = name, period = period(name), name = fit$method, logLikelihood = fit$loglik, aicc = fit$aicc,
         variance = fit$sigma2, parameters = as.list(fit$par), initial = I(unname(fit$states[1, ]))), path(fit, h = 2 * period(name) + 4))
}

values <- list(
  fixed = list(
    fixed("arma", c(2, 0, 0)), fixed("arma", c(0, 0, 3)), fixed("arma", c(2, 0, 1)), fixed("drifting", c(1, 1, 0), constant = TRUE),
    fixed("drifting", c(0, 2, 2)), fixed("nearUnitRoot", c(1, 0, 0), constant = FALSE), fixed("monthly", c(0, 1, 1), c(0, 1, 1)),
    fixed("monthly", c(1, 0, 0), c(2, 1, 0), TRUE), fixed("quarterly", c(0, 1, 1), c(1, 0, 0)),
    fixed("gapped", c(0, 1, 1), c(0, 1, 1)), fixed("gappedArma", c(2, 0, 1))
  ),
  explained = arima("explained", Arima(x("explained"), c(1, 1, 0), xreg = regressors[1:120, ]), list(order = c(1, 1, 0)), xreg = regressors[121:126, ]),
  automatic = list(
    automatic("arma"), automatic("arma", "bic"), automatic("drifting"), automatic("drifting", "aic"), automatic("nearUnitRoot"),
    automatic("monthly"), automatic("quarterly")
  ),
  ets = list(
    smoothing("drifting", "ANN"), smoothing("drifting", "AAN", FALSE), smoothing("drifting", "MAN", TRUE), smoothing("quarterly", "AAA", TRUE),
    smoothing("quarterly", "MNA"), smoothing("monthly", "MAM", FALSE)
  ),
  automaticEts = lapply(c("drifting", "quarterly", "monthly"), smoothing),
  theta = lapply(c(drifting = "drifting", monthly = "monthly"), function(name) as.numeric(thetaf(x(name), h = 12)$mean))
)
writeLines(jsonlite::toJSON(values, auto_unbox = TRUE, digits = 8), "forecast-values.json")
