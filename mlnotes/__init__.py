"""Probability, losses, maximum likelihood and MAP, written to read like their formulas.

Rows are items and columns are features. Information is in bits, and log-densities are natural.
Bad input raises `ValueError`, or `TypeError` for a wrong type, with a message that names the
argument, the value and the way out.
"""

from mlnotes import datasets, losses
from mlnotes.distributions import (
    Bernoulli,
    Beta,
    Binomial,
    Categorical,
    Dirichlet,
    Gaussian,
    MultivariateGaussian,
)
from mlnotes.estimation import log_likelihood, map_estimate, mle, penalized_mle
from mlnotes.expected_value import expectation
from mlnotes.features import one_hot, polynomial_features, sigmoid
from mlnotes.information import cross_entropy, entropy, kl_divergence
from mlnotes.joint_table import JointTable
from mlnotes.models import KMeans, LinearRegression, LogisticRegression
from mlnotes.moments import (
    correlation,
    correlation_matrix,
    covariance,
    covariance_matrix,
    mean,
    variance,
)
from mlnotes.optimization import gradient_descent, newton
from mlnotes.probability import bayes, evidence
from mlnotes.risk import empirical_risk
from mlnotes.validation import cross_validate, k_fold, split

__all__ = [
    "Bernoulli",
    "Beta",
    "Binomial",
    "Categorical",
    "Dirichlet",
    "Gaussian",
    "JointTable",
    "KMeans",
    "LinearRegression",
    "LogisticRegression",
    "MultivariateGaussian",
    "bayes",
    "correlation",
    "correlation_matrix",
    "covariance",
    "covariance_matrix",
    "cross_entropy",
    "cross_validate",
    "datasets",
    "empirical_risk",
    "entropy",
    "evidence",
    "expectation",
    "gradient_descent",
    "k_fold",
    "kl_divergence",
    "log_likelihood",
    "losses",
    "map_estimate",
    "mean",
    "mle",
    "newton",
    "one_hot",
    "penalized_mle",
    "polynomial_features",
    "sigmoid",
    "split",
    "variance",
]
