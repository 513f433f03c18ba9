import sys
import polars as pl
from glum import GeneralizedLinearRegressor

table = pl.read_csv(sys.argv[1])
model = GeneralizedLinearRegressor(family="poisson", alpha=0, gradient_tol=1e-8)
model.fit(table.drop("y").to_numpy(), table["y"].to_numpy())
print([float(model.intercept_)] + model.coef_.tolist())
