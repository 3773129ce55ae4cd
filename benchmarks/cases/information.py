"""Entropy and its relatives.

The targets face `scipy.stats.entropy`, the one call that does the whole job. Summing a bare
`scipy.special` function, which neither checks nor normalises its input, is reported beside it.
"""

import math

import numpy as np
from scipy import special, stats

import mlnotes as ml
from benchmarks.case import Calls, Rng, case

LN2 = math.log(2)


@case("entropy", target=True)
def entropy(rng: Rng, n: int, d: int) -> Calls:
    p = rng.dirichlet(np.ones(n))
    return Calls(lambda: ml.entropy(p), {"scipy.stats.entropy": lambda: stats.entropy(p, base=2)})


@case("kl_divergence", target=True)
def kl_divergence(rng: Rng, n: int, d: int) -> Calls:
    p, q = rng.dirichlet(np.ones(n), 2)
    peers = {"scipy.stats.entropy": lambda: stats.entropy(p, q, base=2)}
    return Calls(lambda: ml.kl_divergence(p, q), peers)


@case("kl_divergence, q near p")
def small_divergence(rng: Rng, n: int, d: int) -> Calls:
    p, q = rng.dirichlet(np.full(n, 1e4), 2)
    peers = {"scipy.stats.entropy": lambda: stats.entropy(p, q, base=2)}
    return Calls(lambda: ml.kl_divergence(p, q), peers)


@case("entropy, against an unchecked sum")
def bare_entropy(rng: Rng, n: int, d: int) -> Calls:
    p = rng.dirichlet(np.ones(n))
    return Calls(lambda: ml.entropy(p), {"scipy.special.entr": lambda: special.entr(p).sum() / LN2})


@case("kl_divergence, against an unchecked sum")
def bare_kl_divergence(rng: Rng, n: int, d: int) -> Calls:
    p, q = rng.dirichlet(np.ones(n), 2)
    peers = {"scipy.special.rel_entr": lambda: special.rel_entr(p, q).sum() / LN2}
    return Calls(lambda: ml.kl_divergence(p, q), peers)


@case("cross_entropy, against an unchecked sum")
def cross_entropy(rng: Rng, n: int, d: int) -> Calls:
    p, q = rng.dirichlet(np.ones(n), 2)
    peers = {"scipy.special.xlogy": lambda: -special.xlogy(p, q).sum() / LN2}
    return Calls(lambda: ml.cross_entropy(p, q), peers)
