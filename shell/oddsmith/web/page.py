"""What the page shows for a request, in the words of `reports.case`."""

from dataclasses import replace
from typing import Any

from oddsmith.case_log import outcome_questions
from oddsmith.consultation.result import Result
from oddsmith.model.questions import Question
from oddsmith.reports.case import beliefs, wording
from oddsmith.reports.case.gauges import gauge_of
from oddsmith.reports.case.how import how
from oddsmith.reports.case.repairs import repair_text
from oddsmith.reports.case.stopping import conflict_lines
from oddsmith.reports.case.summary import about, ending, summary
from oddsmith.reports.case.totals import begun_totals, total_text
from oddsmith.reports.case.values import ranked_values
from oddsmith.reports.case.why import why
from oddsmith.reports.common.outline import Section, spoken
from oddsmith.text import figure
from oddsmith.web.page_request import PageRequest
from oddsmith.web.rendering import render

_GOALS_AT_THE_SIDE = 3
_MOST_LISTED = 200


def page(request: PageRequest) -> str:
    result, kb = request.interview.result(), request.kb
    goals = wording.ranked_goals(result)
    leading = goals[:_GOALS_AT_THE_SIDE]
    # Goals keep the file's order where all are shown, so that none jumps about between questions.
    shown = [name for name in kb.goals if name in goals] if leading == goals else leading
    template, values = _main_part(request, result)
    said = [request.noted, *(beliefs.decision_text(result, g) for g in goals[:1] if request.noted)]
    return render(
        template,
        title=kb.title or "Consultation",
        request=request,
        state=str(request.state),
        announcement=". ".join(said),
        gauges=[gauge_of(result, name) for name in shown],
        has_more_beliefs=len(goals) > len(shown) or len(kb.hypotheses) > len(kb.goals),
        totals=[total_text(result, name) for name in begun_totals(result)],
        answers=[(kb.questions[n], wording.given_answer(result, n)) for n in result.answers],
        about=about(kb),
        **values,
    )


def _main_part(request: PageRequest, result: Result) -> tuple[str, dict[str, Any]]:
    kb, state = request.kb, request.state
    if state.view == "summary":
        _, *sections = whole = list(map(_unnamed, summary(request.interview, result, whole=True)))
        return "summary.html", {"opening": whole[0], "sections": sections, "text": spoken(whole)}
    if state.view == "how":
        hypothesis = kb.hypothesis(state.hypothesis)
        values = ranked_values(result, hypothesis.name) if hypothesis.exclusive else []
        value = state.words if state.words in values else None
        sections = how(result, hypothesis.name, value)
        return "how.html", {"hypothesis": hypothesis, "values": values, "sections": sections}
    if state.view == "beliefs":
        names = [*wording.ranked_goals(result), *(n for n in kb.hypotheses if n not in kb.goals)]
        every = [gauge_of(result, name) for name in names[:_MOST_LISTED]]
        return "beliefs.html", {"every": every, "count": len(names)}
    if state.view == "find":
        found = request.interview.find(state.words[:200])
        rows = [
            (q, wording.given_answer(result, q.name) if q.name in result.answers else "")
            for q in found[:_MOST_LISTED]
        ]
        return "find.html", {"found": rows, "count": len(found)}
    if question := request.question:
        return "question.html", _question(request, result, question)
    stop, *decisions = ending(request.interview, result, request.is_paused)
    outcomes = outcome_questions(kb) if request.belongs_in_log and not request.is_paused else []
    heading = "Fixed" if result.fixed_by else "Not fixed" if kb.repairs else "Result"
    return "result.html", {
        "heading": "Result so far" if request.is_paused else heading,
        "stop": stop,
        "decisions": decisions,
        "outcomes": outcomes,
        "can_go_on": not result.fixed_by,
    }


def _question(request: PageRequest, result: Result, question: Question) -> dict[str, Any]:
    name, budget = question.name, result.policy.budget
    return {
        "spent": "" if budget is None else f"cost {figure(result.cost)} of {figure(budget)}",
        "question": question,
        "given": result.answers.get(name),
        "given_text": wording.given_answer(result, name) if name in result.answers else "",
        "repair": repair_text(result, name),
        "conflicts": conflict_lines(result),
        "wanted": wording.number_wanted(question),
        "why": why(result, name) if request.state.view == "why" else [],
    }


def _unnamed(section: Section) -> Section:
    """The terminal labels an answer with its question's name, which nobody types here."""
    if section.title != "Answers":
        return section
    return Section(section.title, [replace(line, label="") for line in section.lines])
