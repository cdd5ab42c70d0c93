"""Simulated tables whose outcome follows thresholds, smooth effects and interactions."""

import numpy as np
import polars as pl

SMOOTH = (lambda x: x, lambda x: np.tanh(2 * x), lambda x: np.sin(1.5 * x), lambda x: x**2 / 2)


def drawn(log_odds, random):
    return random.random(len(log_odds)) < 1 / (1 + np.exp(-log_odds))


def mixed_effects(rows, columns, seed, thresholds=3, smooth=3, interactions=2):
    """Correlated numbers, some of them idle, a choice, a yes/no column and a yes/no `outcome`."""
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(rows, columns - 2)) + 0.5 * random.normal(size=(rows, 1))
    choice, flag = random.integers(0, 5, rows), random.random(rows) < 0.3

    def size():
        return random.choice([-1, 1]) * random.uniform(0.6, 1.4)

    def test(column):
        return random.choice([-1, 1]) * column > random.uniform(-0.5, 0.8)

    logs = random.normal(0, 0.4, 5)[choice] + 0.5 * size() * flag
    logs += sum(1.2 * size() * test(column) for column in numbers.T[:thresholds])
    for column in numbers.T[thresholds : thresholds + smooth]:
        logs += 0.7 * size() * SMOOTH[random.integers(len(SMOOTH))](column)
    for turn in range(interactions):
        first, second = random.choice(numbers.T, 2, replace=False)
        logs += size() * (0.6 * first * second if turn % 2 else 2 * (test(first) & test(second)))
    logs += random.uniform(-1.5, 0) - logs.mean()
    return pl.DataFrame(
        {
            **{f"x{n}": (50 + 10 * column).round(1) for n, column in enumerate(numbers.T)},
            "kind": np.array(list("abcde"))[choice],
            "flag": flag,
            "outcome": drawn(logs, random),
        }
    )
