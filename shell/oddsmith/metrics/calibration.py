"""What known outcomes say against a knowledge base's prior, or against its confidence."""

import shlex
from collections.abc import Iterator

import numpy as np

from oddsmith.metrics.predictions import Predictions
from oddsmith.numeric.log_odds import log, log_sum, logit
from oddsmith.text import counted, figure, percent

# A gap must be too large for chance (a deviance of 9 is three standard errors), and large enough
# to matter.
_LEAST_DEVIANCE = 9
_LEAST_ODDS_RATIO = 1.5
_GREATEST_SLOPE = 0.8

_MOST_CELLS_FITTED = 400_000
_LOG_FLOOR = -50.0


def calibration_warnings(predictions: Predictions) -> Iterator[str]:
    yield from _worse_than_prior(predictions)
    yield from _prevalence(predictions)
    name = predictions.hypothesis.name
    if ruled_out := int(np.isinf(predictions.surprise).sum()):
        yield (
            f"{name} is overconfident: in {counted(ruled_out, 'row')} it ruled out what was true, "
            "so the log loss is infinite\nhelp: soften any weight of 0 or inf"
        )
    elif (slope := overconfident_slope(predictions)) is not None:
        yield (
            f"{name} is overconfident: these outcomes bear out {slope:.0%} of the weight of its "
            "evidence\nhelp: the weights may rest on too few cases, or on cases unlike these; and "
            "findings that overlap count twice, unless their rules are in a `group` or were "
            "fitted together, as by `oddsmith learn --method joint`"
        )


def _worse_than_prior(predictions: Predictions) -> Iterator[str]:
    hypothesis = predictions.hypothesis
    loss = predictions.mean(predictions.surprise)
    prior_loss = predictions.mean(-log(hypothesis.priors)[predictions.truth])
    deviance = 2 * predictions.counts.sum() * (loss - prior_loss)
    if _LEAST_DEVIANCE < deviance < np.inf:
        yield (
            f"{hypothesis.name} scores worse here than its prior alone, with a log loss of "
            f"{figure(loss)} against {figure(prior_loss)}\nhelp: do not act on these "
            "probabilities; the cases, or the ground, may differ from those that the weights "
            "came from"
        )


def _prevalence(predictions: Predictions) -> Iterator[str]:
    from scipy.special import rel_entr

    hypothesis, total = predictions.hypothesis, predictions.counts.sum()
    shares, priors = predictions.counts / total, np.array(hypothesis.priors)
    deviances = 2 * total * (rel_entr(shares, priors) + rel_entr(1 - shares, 1 - priors))
    # Among many values, one is likely to stray by chance.
    unlikely = deviances > _LEAST_DEVIANCE + 2 * np.log(len(priors) - 1)
    far = unlikely & (np.abs(logit(shares) - logit(priors)) > np.log(_LEAST_ODDS_RATIO))
    if not far.any():
        return
    worst = int(np.where(far, deviances, 0).argmax()) if hypothesis.exclusive else 0
    value = hypothesis.values[worst]
    subject = f"{hypothesis.name} = {value}" if hypothesis.exclusive else hypothesis.name
    target = f"{hypothesis.name}.{value}" if hypothesis.exclusive else hypothesis.name
    usable = 1e-6 <= shares[worst] <= 0.9999
    setting = shlex.quote(f"{target}={percent(shares[worst]) if usable else 'P'}")
    yield (
        f"{subject} is true in {percent(shares[worst])} of these cases, but its prior is "
        f"{percent(priors[worst])}\nhelp: if they are typical of yours, give --prior {setting}"
    )


def overconfident_slope(predictions: Predictions) -> float | None:
    """The factor on all the log ratios that best fits the outcomes, if it is clearly below 1.

    This is Cox's calibration slope. The prevalence stands in for the prior, so that a wrong prior
    is not taken for overconfidence.
    """
    from scipy.optimize import minimize_scalar

    present = np.flatnonzero(predictions.counts)
    if len(present) < 2:
        return None
    step = 1 + len(predictions.truth) * len(present) // _MOST_CELLS_FITTED
    logs = predictions.log_probabilities[present, ::step].clip(min=_LOG_FLOOR)
    evidence = logs - log(predictions.hypothesis.priors)[present, None]
    base = log(predictions.counts[present])[:, None]
    truth, weights = (
        np.searchsorted(present, predictions.truth[::step]),
        predictions.weights[::step],
    )

    def deviance(slope: float) -> float:
        scores = base + slope * evidence
        return float(2 * weights @ (log_sum(scores) - scores[truth, np.arange(len(truth))]))

    best = minimize_scalar(deviance, bounds=(0, 1), method="bounded", options={"xatol": 1e-3})
    clear = best.x < _GREATEST_SLOPE and deviance(1) - best.fun > _LEAST_DEVIANCE
    return float(best.x) if clear else None
