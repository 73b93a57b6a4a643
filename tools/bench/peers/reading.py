"""pandas' read_csv with date parsing."""
import pandas as pd
from side import parameters, serve

file = parameters()["file"]


def work():
    return pd.read_csv(file, parse_dates=["Date"], date_format="ISO8601")


bars = work()
answer = [len(bars), (bars["Date"].iloc[-1] - pd.Timestamp("2020-01-01")).total_seconds() / 60, float(bars["Close"].sum())]
del bars
serve("pandas", answer, work)
