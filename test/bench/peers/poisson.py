import sys
import numpy as np
import polars as pl

table = pl.read_csv(sys.argv[1])
X = table.select(pl.lit(1.0), pl.exclude("y")).to_numpy()
y = table["y"].to_numpy()
theta = np.zeros(X.shape[1])
theta[0] = np.log(y.mean())
weighted = np.empty_like(X)
for _ in range(50):
    h = np.exp(X @ theta)
    np.multiply(X, np.sqrt(h)[:, None], out=weighted)
    step = np.linalg.solve(weighted.T @ weighted, X.T @ (h - y))
    theta -= step
    # Newton's method squares the error, so what is left after this step is about 1e-10.
    if np.abs(step).max() < 1e-5:
        break
print(theta.tolist())
