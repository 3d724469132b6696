"""The two fits. Both are pulled towards a first guess, so that few games do little harm."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec import Struct

_STEPS = 25
# The positions of one game say much the same, so this many count as one observation.
_POSITIONS_AS_ONE = 4
# How much of a position's target is the next one's target, and not the next one's estimate.
_LAMBDA = 0.85


def _precision(guess: np.ndarray, least: float) -> np.ndarray:
    return 1 / (0.6 * np.abs(guess) + least) ** 2


def _downhill(
    loss: Callable[[np.ndarray], float], weights: np.ndarray, step: np.ndarray
) -> np.ndarray:
    """A whole step of Newton's may overshoot, so it is halved until it does some good."""
    before = loss(weights)
    while loss(weights - step) > before:
        step = step / 2
    return weights - step


def logistic(rows: np.ndarray, happened: np.ndarray, guess: np.ndarray) -> np.ndarray:
    weights, precision = guess.copy(), _precision(guess, 0.5)

    def loss(tried: np.ndarray) -> float:
        sums = rows @ tried
        surprise = (np.logaddexp(0, sums) - happened * sums).sum()
        return surprise + precision @ (tried - guess) ** 2 / 2

    for _ in range(_STEPS):
        chances = (1 + np.tanh(rows @ weights / 2)) / 2
        gradient = rows.T @ (chances - happened) + precision * (weights - guess)
        curvature = (rows.T * chances * (1 - chances)) @ rows + np.diag(precision)
        weights = _downhill(loss, weights, np.linalg.solve(curvature, gradient))
    return weights


class Positions(Struct):
    """Arrays by position, in the order of play, and then by seat."""

    strength: np.ndarray
    sharpness: np.ndarray
    rating: np.ndarray
    living: np.ndarray
    # At each game's last position: True, and each seat's share of the win if there was one.
    is_last: np.ndarray
    wins: np.ndarray


def _chances(data: Positions, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The evaluation's chances, and the derivatives of its ratings by each weight."""
    sizes = np.cumsum([data.strength.shape[2], data.sharpness.shape[2]])
    of_strength, of_sharpness, of_rating = np.split(weights, sizes)
    strength = np.maximum(data.strength @ of_strength, 1)[..., None]
    sharpness = (data.sharpness @ of_sharpness)[..., None]
    ratings = (sharpness * np.log(strength))[..., 0] + data.rating @ of_rating
    ratings = np.where(data.living, ratings, -np.inf)
    odds = np.exp(ratings - ratings.max(1, keepdims=True))
    slopes = (data.strength * sharpness / strength, data.sharpness * np.log(strength), data.rating)
    return odds / odds.sum(1, keepdims=True), np.concatenate(slopes, axis=2)


def _targets(data: Positions, chances: np.ndarray, keep: float) -> np.ndarray:
    targets = np.where(data.wins.any(1, keepdims=True), data.wins, chances)
    for index in np.flatnonzero(~data.is_last)[::-1]:
        targets[index] = keep * targets[index + 1] + (1 - keep) * chances[index + 1]
    return targets


def temporal_differences(data: Positions, guess: np.ndarray) -> np.ndarray:
    """TD(λ), by Gauss-Newton steps. The first weight stays: it makes the army the unit."""
    weights, precision = guess.copy(), _precision(guess, 0.15)
    precision[0] = 1e12

    def loss(tried: np.ndarray, targets: np.ndarray) -> float:
        surprise = -(targets * np.log(_chances(data, tried)[0] + 1e-12)).sum()
        return surprise / _POSITIONS_AS_ONE + precision @ (tried - guess) ** 2 / 2

    for _ in range(_STEPS):
        chances, slopes = _chances(data, weights)
        targets = _targets(data, chances, _LAMBDA)
        errors = chances - targets
        slopes -= (chances[..., None] * slopes).sum(1, keepdims=True)
        flat = slopes.reshape(-1, len(weights))
        gradient = errors.ravel() @ flat / _POSITIONS_AS_ONE + precision * (weights - guess)
        curvature = (flat.T * chances.ravel()) @ flat / _POSITIONS_AS_ONE + np.diag(precision)
        step = np.linalg.solve(curvature, gradient)
        weights = _downhill(partial(loss, targets=targets), weights, step)
    return weights


def log_loss(data: Positions, weights: np.ndarray) -> float:
    """How badly the chances foretell who went on to win."""
    chances, _ = _chances(data, weights)
    return float(-(_targets(data, chances, 1) * np.log(chances + 1e-9)).sum(1).mean())
