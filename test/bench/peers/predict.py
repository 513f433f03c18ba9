import sys
import numpy as np
import polars as pl

model = np.load(sys.argv[1])
table = pl.read_csv(sys.argv[2])
X = table.select(pl.lit(1.0), pl.exclude("y")).to_numpy()
value = X @ model["theta"]
leverage = np.einsum("ij,ij->i", X @ model["inverse"], X)
narrow = model["t"] * np.sqrt(model["variance"] * leverage)
wide = model["t"] * np.sqrt(model["variance"] * (1 + leverage))
table.with_columns(
    value=value, lower=value - narrow, upper=value + narrow, lowest=value - wide, highest=value + wide
).write_csv(sys.stdout.buffer)
