"""Every check that does not depend on a search."""

from collections.abc import Iterator

from oddsmith.checking.lints.double_counting import double_counting
from oddsmith.checking.lints.examples import failed_examples
from oddsmith.checking.lints.interview import interview_lints
from oddsmith.checking.lints.never_fires import never_firing
from oddsmith.checking.lints.prior_tests import tests_of_priors
from oddsmith.checking.lints.truncated_text import cut_texts
from oddsmith.checking.lints.unused import unused_names
from oddsmith.checking.lints.weights import weight_lints
from oddsmith.checking.warning_codes import unknown_ignores
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.bounds import Bounds


def lint(bounds: Bounds) -> Iterator[Diagnostic]:
    """`bounds` are of the file as its author wrote it, with every question open."""
    network = bounds.network
    yield from failed_examples(network)
    yield from cut_texts(network.kb)
    yield from unknown_ignores(network.kb)
    yield from unused_names(network)
    yield from weight_lints(network)
    yield from never_firing(bounds)
    yield from double_counting(network)
    yield from tests_of_priors(network.kb)
    yield from interview_lints(network)
