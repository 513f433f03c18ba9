import sys
import numpy as np
from scipy.io import loadmat
from least_squares import estimates

matrices = loadmat(sys.argv[1])
print(estimates(np.hstack([matrices["X"], matrices["y"]])))
