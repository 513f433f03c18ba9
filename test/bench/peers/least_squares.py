"""The quickest route to least squares in NumPy: one symmetric product, and no copy to add a column of ones."""
import numpy as np


def cross_products(data):
    """Z'Z for Z = [1, data]."""
    sums = np.ones(len(data)) @ data
    return np.block([[len(data), sums], [sums[:, None], data.T @ data]])


def estimates(data):
    """Regresses the last column on the others."""
    products = cross_products(data)
    return np.linalg.solve(products[:-1, :-1], products[:-1, -1]).tolist()
