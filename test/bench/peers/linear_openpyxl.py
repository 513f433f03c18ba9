import sys
import pandas as pd
from least_squares import estimates

print(estimates(pd.read_excel(sys.argv[1]).to_numpy()))
