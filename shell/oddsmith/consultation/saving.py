"""A consultation as a YAML file."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from oddsmith.diagnostics import Source
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike, read_text, write_text
from oddsmith.formats.yaml.parser import read_document
from oddsmith.formats.yaml.reader.knowledge_base import refuse_other_formats
from oddsmith.formats.yaml.writer import dumps, yaml_text
from oddsmith.model.interview import InterviewPolicy
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Priors, Thresholds, adjusted
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.nodes import Pairs, SourceNode, is_empty
from oddsmith.planning.policy import Setting, policy_in_force
from oddsmith.text import fold

FORMAT = 1

_SECONDS_TO_WAIT = 2

_STOPS = ("mistake", "budget", "stop_at")
_KEYS = (
    "format",
    "fingerprint",
    "prior",
    "threshold",
    "goal",
    *_STOPS,
    "prove",
    "answers",
    "skipped",
    "not_accepted",
    "meta",
)


@dataclass(frozen=True)
class Overrides:
    """What the user laid over the knowledge base, without which the answers mean something else."""

    prior: Priors = field(default_factory=dict)
    threshold: Thresholds = field(default_factory=dict)
    goal: tuple[str, ...] = ()
    stops: Mapping[str, str] = field(default_factory=dict)
    """Those of `mistake`, `budget` and `stop_at` that were given."""
    prove: bool = False

    @classmethod
    def of(
        cls,
        prior: Priors | None,
        threshold: Thresholds | None,
        goal: tuple[str, ...],
        prove: bool,
        **stops: Setting,
    ) -> Self:
        """A copy in text, which is how `adjusted` reads a number of any type."""
        priors: Priors = {
            name: {str(v): str(p[v]) for v in p} if isinstance(p, Mapping) else str(p)
            for name, p in (prior or {}).items()
        }
        thresholds = {name: str(p) for name, p in (threshold or {}).items()}
        given = {key: str(setting) for key, setting in stops.items() if setting is not None}
        return cls(priors, thresholds, goal, {} if prove else given, bool(prove))

    def applied(self, kb: KnowledgeBase) -> tuple[KnowledgeBase, InterviewPolicy]:
        kb = adjusted(kb, self.prior, self.threshold, self.goal)
        return kb, policy_in_force(kb, **self.stops, prove=self.prove)

    def over(self, older: "Overrides") -> "Overrides":
        """These settings, and those of `older` that they do not replace."""
        priors, thresholds = set(map(fold, self.prior)), set(map(fold, self.threshold))
        return Overrides(
            {n: p for n, p in older.prior.items() if fold(n) not in priors} | dict(self.prior),
            {n: p for n, p in older.threshold.items() if fold(n) not in thresholds}
            | dict(self.threshold),
            self.goal or older.goal,
            {} if self.prove else {**older.stops, **self.stops},
            self.prove or (older.prove and not self.stops),
        )

    def __str__(self) -> str:
        """As the command line spells them."""
        flags = []
        for name, prior in self.prior.items():
            if isinstance(prior, Mapping):
                flags += [f"--prior {name}.{value}={p}" for value, p in prior.items()]
            else:
                flags.append(f"--prior {name}={prior}")
        flags += [f"--threshold {name}={p}" for name, p in self.threshold.items()]
        flags += [f"--goal {name}" for name in self.goal]
        flags += [f"--{key.replace('_', '-')} {setting}" for key, setting in self.stops.items()]
        return " ".join(flags + ["--prove"] * self.prove)


@dataclass(frozen=True)
class SavedConsultation:
    """The file's text, which may or may not suit the knowledge base as it now is."""

    settings: Overrides = field(default_factory=Overrides)
    answers: Mapping[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    """Choices closed as not known, where the word `unknown` would mean a declared value."""
    not_accepted: Mapping[str, str] = field(default_factory=dict)
    """Answers that a changed knowledge base refused, kept in case it takes them again."""
    meta: Any = None
    """The user's own notes, which are kept and not read."""
    fingerprint: str | None = None


def fingerprint(kb: KnowledgeBase) -> str:
    """A short digest of a knowledge base's text, whatever its line endings."""
    return hashlib.sha256("\n".join(dumps(kb).splitlines()).encode()).hexdigest()[:12]


def write_saved(path: PathLike, saved: SavedConsultation) -> bytes:
    """Returns the file's new `file_contents`."""
    keys = {"format": FORMAT, **vars(saved.settings), **saved.settings.stops, **vars(saved)}
    stated = {key: keys[key] for key in _KEYS if keys.get(key) or key == "answers"}
    write_text(path, text := yaml_text(stated))
    return text.encode()


def read_saved(path: PathLike) -> SavedConsultation:
    faults = ErrorCollector()
    root = read_document(Source(str(path), read_text(path)), faults)
    if isinstance(root, Pairs):
        refuse_other_formats(root, FORMAT, faults)
    if not isinstance(root, Pairs) or root.get("answers") is None:
        raise OddsmithError(
            f"{path} is not a saved consultation, which has a key `answers`",
            "`oddsmith consult KB --save FILE` writes one",
        )
    fields = Fields(root, _KEYS, "a saved consultation", faults)
    priors = {
        name: _texts(node, name, faults) if isinstance(node, Pairs) else _text(node, name, faults)
        for name, node in _entries(root.get("prior"), "prior", faults).items()
    }
    thresholds, answers, not_accepted = (
        _texts(root.get(key), key, faults) for key in ("threshold", "answers", "not_accepted")
    )
    stops = {key: text for key in _STOPS if (text := fields.read(key, str))}
    settings = Overrides(
        priors, thresholds, fields.texts("goal"), stops, bool(fields.flag("prove"))
    )
    meta, digest = fields.entry()["meta"], fields.text("fingerprint")
    saved = SavedConsultation(
        settings, answers, fields.texts("skipped"), not_accepted, meta, digest
    )
    faults.raise_any()
    return saved


def replaced_by_saving(path: PathLike) -> SavedConsultation:
    """The consultation that writing to `path` would replace. Any other file there is an error."""
    if not has_content(path):
        return SavedConsultation()
    try:
        return read_saved(path)
    except OddsmithError:
        raise OddsmithError(
            f"{path} exists and is not a saved consultation, so it was left alone",
            "choose another name",
        ) from None


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Keeps other consultations from writing a file between a look at it and a write.

    The lock is a file beside it that is there only meanwhile, so that saving leaves no litter.
    """
    from filelock import SoftFileLock, Timeout

    with ExitStack() as held:
        try:
            file = Path(path).resolve()
            # A pipe or a device keeps nothing to lose, and a missing folder must not be made.
            if Path(path).is_file() or (file.parent.is_dir() and not Path(path).exists()):
                held.enter_context(SoftFileLock(f"{file}.lock", _SECONDS_TO_WAIT))
        except Timeout as error:
            raise OddsmithError(
                f"{path} is being saved by another process",
                f"if there is none, delete {error.lock_file}",
            ) from None
        except OSError as error:
            raise OddsmithError(f"cannot write {path}: {error.strerror or error}") from None
        yield


def file_contents(path: PathLike) -> bytes:
    """What a file holds, to tell later whether someone else has written to it."""
    try:
        return Path(path).read_bytes() if has_content(path) else b""
    except OSError:
        return b""


def has_content(path: PathLike) -> bool:
    try:
        return Path(path).is_file() and Path(path).stat().st_size > 0
    except OSError:
        return False  # Writing to it will fail too, and say why.


def _entries(node: SourceNode | None, what: str, faults: ErrorCollector) -> dict[str, SourceNode]:
    mapping = node and not is_empty(node) and faults.pairs(node, what, "{fever: yes}")
    return mapping.by_key if mapping else {}


def _texts(node: SourceNode | None, what: str, faults: ErrorCollector) -> dict[str, str]:
    entries = _entries(node, what, faults)
    return {name: _text(value, name, faults) for name, value in entries.items()}


def _text(node: SourceNode, what: str, faults: ErrorCollector) -> str:
    return "" if is_empty(node) else faults.read(node, str, what) or ""
