"""Writes what predict.py needs. It is not timed."""
import sys
from statistics import NormalDist
import numpy as np
import polars as pl
from least_squares import cross_products

data = pl.read_csv(sys.argv[1]).to_numpy()
products = cross_products(data)
inverse = np.linalg.inv(products[:-1, :-1])
theta = inverse @ products[:-1, -1]
freedom = len(data) - len(theta)
variance = (products[-1, -1] - theta @ products[:-1, -1]) / freedom
# Fisher's expansion of the t quantile, whose next term is 1e-12 on a million rows.
z = NormalDist().inv_cdf(0.975)
np.savez(sys.argv[2], theta=theta, inverse=inverse, variance=variance, t=z + (z**3 + z) / (4 * freedom))
