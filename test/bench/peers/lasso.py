import sys
import polars as pl
from sklearn.linear_model import LassoCV

table = pl.read_csv(sys.argv[1])
x = table.drop("y").to_numpy()
centres, scales = x.mean(axis=0), x.std(axis=0, ddof=1)
model = LassoCV(cv=5, precompute=True, n_jobs=-1).fit((x - centres) / scales, table["y"].to_numpy())
slopes = model.coef_ / scales
print([float(model.intercept_ - centres @ slopes)] + slopes.tolist())
