"""One model for each task: regression, classification and clustering."""

from mlnotes.models.k_means import KMeans
from mlnotes.models.linear_regression import LinearRegression
from mlnotes.models.logistic_regression import LogisticRegression

__all__ = ["KMeans", "LinearRegression", "LogisticRegression"]
