"""Templates, in which every value is escaped, and the policy that lets a page load nothing else."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from oddsmith.reports.case.infer import policy
from oddsmith.reports.common import styles
from oddsmith.reports.common.drawing import LINK, as_written
from oddsmith.text import figure, printable

# They stand inside the page, which therefore works under any path and as a file.
_STYLE, _SCRIPT = (
    files("oddsmith.web").joinpath("templates", name).read_text(encoding="utf-8")
    for name in ("page.css", "page.js")
)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


CONTENT_POLICY = (
    f"default-src 'none'; style-src {_hash(_STYLE)}; script-src {_hash(_SCRIPT)}; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)


def render(template: str, **values: object) -> str:
    return printable(_ENVIRONMENT.get_template(template).render(values))


def _linked(text: str) -> Markup:
    """An author's text, in which each web address is a link to itself."""
    link = Markup('<a href="{0}" target="_blank" rel="noreferrer">{0}</a>')
    text = as_written(text)
    addresses = [*map(link.format, LINK.findall(text)), ""]
    return Markup().join(escape(a) + b for a, b in zip(LINK.split(text), addresses, strict=True))


_ENVIRONMENT = Environment(
    loader=PackageLoader("oddsmith.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {"linked": _linked, "figure": figure, "policy": policy}
_ENVIRONMENT.globals |= {
    "style": Markup(_STYLE),
    "script": Markup(_SCRIPT),
    "content_policy": CONTENT_POLICY,
    "classes": {
        styles.MUTED: "muted",
        styles.DECISION: "decision",
        styles.HEADING: "strong",
        styles.LEVELS["warning"]: "warning",
    },
}
