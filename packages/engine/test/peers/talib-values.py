"""Writes talib-values.json: TA-Lib's indicators on 60 seeded bars."""
import numpy as np
import talib
from seeded import bars, save

close, high, low, volume = bars(60)
macd = talib.EMA(close, 12) - talib.EMA(close, 26)
std20 = talib.STDDEV(close, 20) * np.sqrt(20 / 19)
save(__file__, {
    "ma7": talib.SMA(close, 7), "ma21": talib.SMA(close, 21), "ema12": talib.EMA(close, 12), "ema26": talib.EMA(close, 26),
    "macd": macd, "macdSignal": talib.EMA(macd, 9), "std20": std20,
    "upperBand": talib.SMA(close, 21) + 2 * std20, "lowerBand": talib.SMA(close, 21) - 2 * std20,
    "rsi14": talib.RSI(close, 14), "atr14": talib.ATR(high, low, close, 14),
    "obv": talib.OBV(close, volume), "volumeRatio": volume / talib.SMA(volume, 21),
})
