"""Gradient descent and Newton's method."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

import mlnotes as ml

H = np.array([[3.0, 1.0], [1.0, 2.0]])
BEST = np.array([1.0, -2.0])


def bowl(theta):
    return H @ (theta - BEST)


def test_descent_on_a_parabola_is_geometric():
    run = ml.gradient_descent(lambda x: 2 * x, 1, rate=0.1, steps=5)
    assert_allclose(run.path, 0.8 ** np.arange(6))
    assert type(run.theta) is float
    assert run.converged is False


def test_momentum_follows_the_hand_calculation():
    run = ml.gradient_descent(lambda x: 2 * x, 1, rate=0.1, momentum=0.5, steps=3)
    assert_allclose(run.path, [1, 0.8, 0.54, 0.302])


@pytest.mark.parametrize("start", [[0, 0], np.int8([0, 0]), [[0], [0]]])
def test_descent_reaches_the_bottom_of_a_bowl(start):
    run = ml.gradient_descent(bowl, start, rate=0.2)
    assert run.converged is True
    assert run.path.shape[1:] == (2,)
    assert np.linalg.norm(run.theta - BEST) <= 1e-8 * np.linalg.norm(BEST)


def test_a_tiny_rate_is_not_convergence():
    assert not ml.gradient_descent(bowl, [5, 5], rate=1e-300, steps=10).converged


def test_the_last_allowed_step_can_converge():
    assert ml.gradient_descent(lambda x: 2 * x, 1, rate=0.5, steps=1).converged


@pytest.mark.parametrize("gradient", [lambda x: 2 * x, lambda x: x**3, math.sinh, np.log])
def test_a_divergence_stops_quietly(gradient):
    run = ml.gradient_descent(gradient, 3, rate=10)
    assert not run.converged
    assert np.isfinite(run.path).all()
    assert len(run.path) < 1001


def test_neither_the_caller_nor_the_gradient_can_change_the_path():
    def in_place(theta):
        theta *= 2
        return theta

    start = np.ones(2)
    run = ml.gradient_descent(in_place, start, rate=0.25, steps=1)
    start[:] = 7
    assert_array_equal(run.path, [[1, 1], [0.5, 0.5]])
    with pytest.raises(ValueError, match="read-only"):
        run.theta[0] = 0


def test_each_pass_visits_every_item_in_a_new_order():
    seen = []

    def gradient(theta, indices):
        seen.append(indices.tolist())
        return 1.0

    ml.gradient_descent(gradient, 0, rate=0.1, steps=6, n=10, batch_size=4, rng=0)
    first, second = np.concatenate(seen[:3]), np.concatenate(seen[3:6])
    assert [len(batch) for batch in seen[:6]] == [4, 4, 2, 4, 4, 2]
    assert sorted(first) == sorted(second) == list(range(10))
    assert list(first) != list(second)


@pytest.mark.parametrize(("x", "converged"), [([0, 0, 0, 9], False), ([2, 2, 2, 2], True)])
def test_mini_batches_converge_only_on_all_the_items(x, converged):
    def gradient(theta, indices):
        return np.mean(theta - np.take(x, indices))

    run = ml.gradient_descent(gradient, 0, rate=0.5, steps=60, n=4, batch_size=1, rng=0)
    assert run.converged is converged


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rate": 0}, "rate must be positive"),
        ({"momentum": 1}, "momentum must be below 1"),
        ({"batch_size": 2}, "both n and batch_size"),
        ({"n": 3, "batch_size": 4}, "batch_size must be at most 3"),
        ({"start": [0, np.nan]}, "missing"),
        ({"gradient": lambda theta: 1.0}, r"must return shape \(2,\)"),
        ({"gradient": lambda theta: 1 / theta}, r"gradient\(start\) must be finite"),
    ],
)
def test_descent_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        ml.gradient_descent(**{"gradient": bowl, "start": [0, 0], "rate": 0.1, **options})


@pytest.mark.parametrize("scale", [1e-160, 1, 1e160])
def test_newton_solves_a_quadratic_in_one_step_at_any_scale(scale):
    run = ml.newton(lambda theta: scale * bowl(theta), lambda theta: scale * H, [9, 9])
    assert run.converged is True
    assert_allclose(run.path, [[9, 9], BEST])


def test_newton_finds_the_minimum_of_rosenbrock():
    run = ml.newton(optimize.rosen_der, optimize.rosen_hess, [-1.2, 1])
    assert run.converged
    assert_allclose(run.theta, [1, 1], rtol=1e-10)


@pytest.mark.parametrize("best", [1e-14, 2, 1e14])
def test_newton_finds_a_minimum_of_any_size(best):
    run = ml.newton(lambda x: 1 / best - 1 / x, lambda x: 1 / x**2, best / 3)
    assert run.converged
    assert_allclose(run.theta, best, rtol=1e-9)


def test_newton_accepts_a_minimum_with_no_curvature():
    assert ml.newton(lambda x: 4 * x**3, lambda x: 12 * x**2, 0).converged


@pytest.mark.parametrize(
    ("gradient", "hessian", "start"),
    [
        (np.arctan, lambda x: 1 / (1 + x**2), 2),  # overshoots further each time
        (lambda x: -np.exp(-x), lambda x: np.exp(-x), 0),  # flattens, but has no minimum
        (lambda x: -np.exp(-x), lambda x: np.exp(-x), 700),  # until it underflows
        (lambda x: 1, lambda x: 0, 0),
        (lambda theta: np.ones(2), lambda theta: np.ones((2, 2)), [0, 0]),
    ],
)
def test_newton_admits_failure(gradient, hessian, start):
    run = ml.newton(gradient, hessian, start)
    assert run.converged is False
    assert np.isfinite(run.path).all()


@pytest.mark.parametrize("scale", [1e-10, 1e-160])
def test_a_flat_objective_is_not_mistaken_for_a_minimum(scale):
    run = ml.gradient_descent(lambda theta: scale * bowl(theta), [0, 0], rate=0.2 / scale)
    assert run.converged
    assert_allclose(run.theta, BEST, atol=1e-7)


def test_a_divergence_that_overflows_inside_a_loss_is_still_a_path():
    x = np.array([1e3, 2e3])

    def gradient(w):
        return ml.losses.square.derivative([1, 2], w * x) @ (x / 1e12)

    run = ml.gradient_descent(gradient, 0, rate=1e6)
    assert not run.converged
    assert abs(run.theta) > 1e300


def test_a_mistake_in_the_gradient_is_not_taken_for_a_divergence():
    with pytest.raises(ValueError, match=r"-1 or \+1"):
        ml.gradient_descent(lambda w: ml.losses.hinge.derivative(w, 0), 1, rate=0.5)


@pytest.mark.parametrize(
    ("gradient", "start", "rate"),
    [
        (lambda w: 2e-10 * (w - 3), 0, 0.1),
        (lambda w: 2e-20 * (w - 3), 1, 0.1),
        (lambda w: [1e12, 1] * (w - 1), [0, 0], 5e-13),  # the steep coordinate hides the other
        (lambda w: -np.exp(-w), 30, 1),
    ],
)
def test_a_gentle_slope_is_not_a_minimum(gradient, start, rate):
    assert not ml.gradient_descent(gradient, start, rate).converged


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("size", [3e-12, 3e5, 3e12])
def test_summed_squares_converge_in_any_units(size, seed):
    prices = size * np.random.default_rng(seed).normal(1, 0.2, 1000)

    def gradient(w):
        return 2 * (w - prices).sum()

    for start in (0, prices.mean(), 1e6 * size):
        for run in (
            ml.gradient_descent(gradient, start, 2e-4),
            ml.newton(gradient, lambda w: 2000, start),
        ):
            assert run.converged
            assert_allclose(run.theta, prices.mean(), rtol=1e-8)


def test_an_offset_costs_no_digits():
    run = ml.gradient_descent(lambda w: w - (1.7e9 + 5), 1.7e9, 0.5)
    assert run.converged
    assert abs(run.theta - (1.7e9 + 5)) < 1e-3


def test_only_the_steps_taken_count_against_the_limit(monkeypatch):
    assert ml.gradient_descent(lambda w: w - 1, np.zeros(100), 0.5, steps=10**9).converged
    monkeypatch.setattr("mlnotes._checks.scalars.MAX_VALUES", 1000)
    with pytest.raises(ValueError, match=r"steps.*limit"):
        ml.gradient_descent(lambda w: w - 1, np.zeros(100), 1e-6)


@pytest.mark.parametrize("start", [1, 2, -50, 1e4])
def test_damping_brings_newton_home(start):
    def J(x):
        return math.hypot(1, x)

    run = ml.newton(lambda x: x / J(x), lambda x: J(x) ** -3, start, objective=J)
    assert run.converged
    assert abs(run.theta) < 1e-6
    assert (np.diff([J(x) for x in run.path]) <= 0).all()


def test_damped_newton_leaves_a_maximum_behind():
    run = ml.newton(
        lambda x: x**3 - x, lambda x: 3 * x**2 - 1, 0.1, objective=lambda x: (x**2 - 1) ** 2 / 4
    )
    assert_allclose(run.theta, 1)


@pytest.mark.parametrize("damped", [False, True])
def test_newton_finishes_at_the_level_of_rounding(damped):
    A, t = np.vander(np.linspace(0, 1, 50), 9), np.random.default_rng(0).normal(size=50)
    best = np.linalg.lstsq(A, t, rcond=None)[0]
    J = (lambda w: ((A @ w - t) ** 2).sum() / 2) if damped else None
    for start in (np.zeros(9), best):
        run = ml.newton(
            lambda w: A.T @ (A @ w - t), lambda w: A.T @ A, start, objective=J, tolerance=0
        )
        assert run.converged
        assert_allclose(run.theta, best, rtol=1e-7)


def test_newton_sees_one_coordinate_run_away():
    run = ml.newton(
        lambda w: [w[0] - 1e9, -np.exp(-w[1])], lambda w: np.diag([1, np.exp(-w[1])]), [0, 0]
    )
    assert not run.converged


def test_newton_takes_a_hessian_that_only_solves():
    bends = np.arange(1.0, 2001)  # the Hessian of ½ Σ bends·(w − 1)² is diagonal
    hessian = SimpleNamespace(solve=lambda g: g / bends)
    run = ml.newton(lambda w: bends * (w - 1), lambda w: hessian, np.zeros(2000))
    assert run.converged
    assert run.path.tolist() == [[0] * 2000, [1] * 2000]
