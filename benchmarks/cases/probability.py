"""Joint tables and Bayes' rule."""

import math

import numpy as np
from scipy import special
from scipy.stats import contingency

import mlnotes as ml
from benchmarks.case import Calls, Rng, case


@case("JointTable.from_samples")
def from_samples(rng: Rng, n: int, d: int) -> Calls:
    x, y = rng.integers(5, size=(2, n))
    peers = {"scipy.stats.contingency.crosstab": lambda: contingency.crosstab(x, y).count / n}
    return Calls(lambda: ml.JointTable.from_samples(x=x, y=y).p, peers)


@case("JointTable.marginal, both of two")
def marginal(rng: Rng, n: int, d: int) -> Calls:
    p = rng.dirichlet(np.ones(n)).reshape(math.isqrt(n), -1)
    table = ml.JointTable(p, ["x", "y"])
    peers = {"scipy.stats.contingency.margins": lambda: contingency.margins(p)}
    return Calls(lambda: (table.marginal("x").p, table.marginal("y").p), peers)


@case("JointTable.independent")
def independent(rng: Rng, n: int, d: int) -> Calls:
    p = np.outer(*rng.dirichlet(np.ones(math.isqrt(n)), 2))
    table = ml.JointTable(p, ["x", "y"])

    def peer() -> bool:
        return np.allclose(p, contingency.expected_freq(p), rtol=1e-10, atol=0)

    peers = {"scipy.stats.contingency.expected_freq": peer}
    return Calls(lambda: table.independent("x", "y"), peers)


@case("bayes, against an unchecked function")
def bayes(rng: Rng, n: int, d: int) -> Calls:
    prior, likelihood = rng.dirichlet(np.ones(n)), rng.random(n)
    peers = {"scipy.special.softmax": lambda: special.softmax(np.log(prior) + np.log(likelihood))}
    return Calls(lambda: ml.bayes(prior, likelihood), peers)


@case("evidence")
def evidence(rng: Rng, n: int, d: int) -> Calls:
    prior, likelihood = rng.dirichlet(np.ones(n)), rng.random(n)
    peers = {"numpy.average": lambda: np.average(likelihood, weights=prior)}
    return Calls(lambda: ml.evidence(prior, likelihood), peers)
