"""Writes pandas-values.json: the bank, and the published smoothers, on 40 seeded bars. Needs PyWavelets too."""
import numpy as np
import pandas as pd
import pywt
from seeded import bars, save

close = pd.Series(bars(40)[0])
r, ew = close.rolling(7), close.ewm(span=7)
bank = {
    "mean": r.mean(), "median": r.median(), "std": r.std(), "skew": r.skew(), "kurt": r.kurt(), "rank": r.rank(pct=True),
    "overMin": close / r.min(), "overMax": close / r.max(), "overMean": close / r.mean(), "zScore": (close - r.mean()) / r.std(),
    "ewMean": ew.mean(), "ewStd": ew.std(), "change": close.diff(7),
}
mean = close.rolling(5, center=True).median().rolling(3, center=True).mean()
coarse, *details = pywt.wavedec(close.to_numpy(copy=True), "haar", level=2)
threshold = np.median(np.abs(details[-1])) / 0.6745 * np.sqrt(2 * np.log(len(close)))
spectrum = np.fft.rfft(close)
spectrum[4:] = 0
save(__file__, {
    "bank": {f"{name}7": values for name, values in bank.items()},
    "hanning": ((mean.shift(1) + 2 * mean + mean.shift(-1)) / 4).fillna(close),
    "haar": pywt.waverec([coarse, *(pywt.threshold(one, threshold) for one in details)], "haar"),
    "fourier3": np.fft.irfft(spectrum),
})
