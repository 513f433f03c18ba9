import sys
import numpy as np
import polars as pl
from scipy.optimize import curve_fit


def evaluate_peak(x, height, centre, width, base):
    return height * np.exp(-((x - centre) ** 2) / (2 * width**2)) + base


table = pl.read_csv(sys.argv[1])
x, y = table["x1"].to_numpy(), table["y"].to_numpy()
# SciPy needs a start, and gets one such as a plot would suggest. Slopewise gets none.
theta, _ = curve_fit(evaluate_peak, x, y, p0=[4, 0.4, 1, 1.2])
print(theta.tolist())
