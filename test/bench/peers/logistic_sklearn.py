import sys
import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

table = pl.read_csv(sys.argv[1])
model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
model.fit(table.drop("y").to_numpy(), table["y"].to_numpy())
print(model.intercept_.tolist() + model.coef_[0].tolist())
