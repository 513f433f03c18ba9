import sys
import polars as pl
from least_squares import estimates

path, *kind = sys.argv[1:]
if kind == ["xlsx"]:
    table = pl.read_excel(path)
elif kind == ["gaps"]:
    table = pl.read_csv(path, null_values="NA").drop_nulls()
elif kind == ["categories"]:
    table = pl.read_csv(path)
    table = table.select(
        *(
            (pl.col(name) == level).cast(pl.Float64).alias(level)
            for name in ("region", "plan")
            for level in table[name].unique().sort()[1:]
        ),
        pl.exclude("region", "plan"),
    )
else:
    table = pl.read_csv(path)
print(estimates(table.to_numpy()))
