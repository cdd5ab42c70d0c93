"""A Prospector-style Bayesian expert-system shell. Names outside `__all__` are private."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from oddsmith.batch.api import evaluate as evaluate
    from oddsmith.batch.api import score as score
    from oddsmith.checking.check import check as check
    from oddsmith.comparing.diff import diff as diff
    from oddsmith.consultation.consultation import Consultation as Consultation
    from oddsmith.consultation.result import infer as infer
    from oddsmith.errors import OddsmithError as OddsmithError
    from oddsmith.exporting.export import export as export
    from oddsmith.formats.loading import load as load
    from oddsmith.formats.loading import loads as loads
    from oddsmith.formats.yaml.writer import dumps as dumps
    from oddsmith.learning.classifier import Classifier as Classifier
    from oddsmith.learning.cobweb.discover import discover as discover
    from oddsmith.learning.cross_validation import cross_validate as cross_validate
    from oddsmith.learning.learn import learn as learn
    from oddsmith.learning.selection.rank import rank as rank
    from oddsmith.learning.stagger.learner import Stagger as Stagger
    from oddsmith.model.knowledge_base import KnowledgeBase as KnowledgeBase
    from oddsmith.web.app import web_app as web_app

# Each name is imported on first use, so that one case never waits for polars or scikit-learn.
_HOMES = {
    "Classifier": "learning.classifier",
    "Consultation": "consultation.consultation",
    "KnowledgeBase": "model.knowledge_base",
    "OddsmithError": "errors",
    "Stagger": "learning.stagger.learner",
    "check": "checking.check",
    "cross_validate": "learning.cross_validation",
    "diff": "comparing.diff",
    "discover": "learning.cobweb.discover",
    "dumps": "formats.yaml.writer",
    "evaluate": "batch.api",
    "export": "exporting.export",
    "infer": "consultation.result",
    "learn": "learning.learn",
    "load": "formats.loading",
    "loads": "formats.loading",
    "rank": "learning.selection.rank",
    "score": "batch.api",
    "web_app": "web.app",
}

if not TYPE_CHECKING:
    __all__ = [*_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'oddsmith' has no attribute {name!r}")
        return getattr(import_module(f"oddsmith.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
