"""The ASGI application."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddsmith.case_log import CaseLog
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.strict_json import strict_json
from oddsmith.web import api
from oddsmith.web.guards import Guard, Refusal
from oddsmith.web.page import page
from oddsmith.web.page_request import PageRequest
from oddsmith.web.rendering import CONTENT_POLICY, render

_HTML, _JSON = "text/html", "application/json"
_MOST_QUESTIONS_UNTHREADED = 50
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def web_app(
    kb: KnowledgeBase | PathLike,
    *,
    log: PathLike | None = None,
    allow_host: str | Iterable[str] = (),
    **settings: Any,
) -> Starlette:
    """What `oddsmith serve` serves, for any ASGI server or to mount in another application.

    `log` names a log of cases, and `allow_host` the public names by which it may be reached. The
    other keywords are those of `Consultation`, but for `resume`.
    """
    start = InteractiveConsultation(loaded(kb), resume=None, **settings)
    start.pauses = True
    # Copies would each work these out again, unless the original already has them.
    _ = start.fingerprint, start.questions_in_a_mistake
    case_log = None if log is None else CaseLog(log, start.kb)
    guard = Guard([allow_host] if isinstance(allow_host, str) else allow_host)
    # A large base is planned on a thread, so that the server can go on refusing requests
    # meanwhile. For a small one, handing the work over would cost about as much as the work.
    engine = ThreadPoolExecutor(1) if len(start.kb.questions) > _MOST_QUESTIONS_UNTHREADED else None

    def page_for(body: bytes) -> tuple[str, int]:
        form = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        handled = PageRequest(start, case_log, dict(form))
        return page(handled), 422 if handled.error else 200

    def route(
        path: str, methods: list[str], kind: str, job: Callable[[bytes], tuple[str, int]]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                body = await guard.body(request)
                text, status = (
                    await asyncio.wrap_future(engine.submit(job, body)) if engine else job(body)
                )
            except OddsmithError as error:
                return _refused(error, kind)
            return Response(text, status, _HEADERS, kind)

        return Route(path, endpoint, methods=methods)

    routes = [
        route("/", ["GET", "POST"], _HTML, page_for),
        route(
            "/api/questions", ["GET"], _JSON, lambda _: (strict_json(api.questions(start.kb)), 200)
        ),
        route(
            "/api/infer",
            ["POST"],
            _JSON,
            lambda body: (strict_json(api.inferred(start, body)), 200),
        ),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: _no_such_route})


def _refused(error: OddsmithError, kind: str) -> Response:
    status = error.status if isinstance(error, Refusal) else 422
    fields = {"message": error.message, "help": error.help}
    text = (
        render("refusal.html", title="Refused", **fields) if kind == _HTML else strict_json(fields)
    )
    return Response(text, status, _HEADERS, kind)


async def _no_such_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    help = "the page is at /, and the routes are GET /api/questions and POST /api/infer"
    response = _refused(Refusal(error.status_code, error.detail.lower(), help), _JSON)
    response.headers.update(error.headers or {})
    return response
