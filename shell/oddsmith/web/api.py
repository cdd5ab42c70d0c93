"""What the routes under /api give."""

import json
from typing import Any

from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.model.answers import read_answers
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.strict_json import without_repeats
from oddsmith.text import quoted
from oddsmith.web.guards import Refusal

_ATTRIBUTES = ("name", "ask", "help", "kind", "values", "titles", "unit", "range", "cost")
_SHAPE = 'send a JSON object such as {"answers": {"fever": "yes"}}'


def questions(kb: KnowledgeBase) -> dict[str, Any]:
    return {
        name: {key: getattr(question, key) for key in _ATTRIBUTES}
        | {"points": [[str(item), points] for item, points in question.points]}
        for name, question in kb.questions.items()
    }


def inferred(interview: InteractiveConsultation, body: bytes) -> dict[str, Any]:
    try:
        document = json.loads(body, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is not UTF-8, or is nested too deeply")
        raise Refusal(400, f"the request cannot be read as JSON: {cause}", _SHAPE) from None
    answers = document.get("answers") if isinstance(document, dict) else None
    if not isinstance(answers, dict):
        raise Refusal(422, "the request has no object called `answers`", _SHAPE)
    if others := [key for key in document if key != "answers"]:
        raise Refusal(422, f"the request has the unknown key {quoted(others[0])}", _SHAPE)
    for name, answer in answers.items():
        # The first wrong name ends it, since finding a near one for each of thousands is slow.
        question = interview.kb.question(name)
        if isinstance(answer, dict | list):
            raise Refusal(422, f"{question.name}: an answer is one word or number", _SHAPE)
    return interview.at(read_answers(interview.kb, answers)).result().to_dict()
