import sys
import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

table = pl.read_csv(sys.argv[1])
model = LogisticRegression(C=np.inf, solver=sys.argv[2], tol=1e-8, max_iter=1000)
model.fit(table.drop("y").to_numpy(), table["y"].to_numpy())
theta = np.column_stack([model.intercept_, model.coef_])
print((theta[1:] - theta[0]).ravel().tolist())
