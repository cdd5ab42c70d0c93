"""Why the questions have stopped, and how far the decisions can be trusted.

Only `settled` is a proof, so every other stop says that it is not one.
"""

from collections.abc import Iterator

from oddsmith.consultation.result import Result, all_settled
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.reports.case.beliefs import doubt, estimate
from oddsmith.reports.case.repairs import repair_text, unconfirmed_repairs
from oddsmith.reports.case.totals import begun_totals
from oddsmith.reports.case.wording import (
    condition_text,
    in_a_sentence,
    progress_text,
    ranked_goals,
    title_of,
)
from oddsmith.reports.common.outline import Line
from oddsmith.reports.common.styles import FOR, LEVELS
from oddsmith.text import counted, figure, listed

_MOST_GOALS = 3
_MOST_HELD_BACK = 3
_NO_PROOF = "That is an estimate, not a proof."
_STOPPED = "Stopped{when}, not {aim}."
_WORDS = {
    "settled": ("Settled{when}:", "no further answer could change a decision."),
    "stop_at": (_STOPPED, f"Further answers are unlikely to change a decision. {_NO_PROOF}"),
    "mistake": (_STOPPED, f"More questions are unlikely to be worth what they cost. {_NO_PROOF}"),
    "budget": (_STOPPED, "No question that fits in the budget is expected to help."),
    "gated": (_STOPPED, "The questions that could still matter are not called for in this case."),
    "fixed": ("Fixed{when}.", ""),
    "unfixed": ("Not fixed{when}.", "No repair that is left is worth trying."),
}


def stop_text(kb: KnowledgeBase, stop: str, when: str = "", cause: str = "") -> str:
    """Words that are true of every case with this `stopped`, unless `cause` gives closer ones."""
    opening, usual_cause = _WORDS[stop]
    opening = opening.format(when=when, aim="fixed" if kb.repairs else "settled")
    return f"{opening} {cause or usual_cause}".rstrip()


def stop_lines(result: Result, stop: str | None, counting: bool = True) -> list[Line]:
    """`stop` is a value of `Result.stopped`, "pause", or None if the user finished first.

    With `counting`, it says after how many questions.
    """
    if not result.kb.goals:
        return [Line("No hypothesis is a goal, so there is nothing to decide.")]
    if stop is None and result.fixed_by:
        stop = "fixed"
    elif stop is None and all_settled(result) and not result.kb.repairs:
        stop = "settled"
    when = f"after {progress_text(result)}" if result.answers else "before any question"
    lines = [Line(_live_text(result, stop, f" {when}" * counting))]
    if stop != "settled" and not result.kb.repairs:
        lines += _chances_of_error(result)
    if stop in ("gated", "unfixed"):
        lines += _held_back(result)
    if stop != "fixed" and (names := unconfirmed_repairs(result)):
        repairs = listed((in_a_sentence(result.kb.questions[n].ask) for n in names), "or", 3)
        lines.append(Line(f"A repair with no sure answer might still work: {repairs}"))
    return lines + conflict_lines(result)


def pause_lines(result: Result, questions_in_a_mistake: int | None = None) -> list[Line]:
    """What is to be weighed at the pause: the risk of finishing, and the gain from going on."""
    rest = result.remaining
    going_on = (
        f"A proof could take up to {counted(len(rest.questions), 'more question')}. "
        f"The chance that going on would change a decision is {estimate(rest.chance_of_change)}."
    )
    worth = "More questions are unlikely to be worth asking"
    if questions_in_a_mistake:
        worth += f", if a wrong decision is as bad as {questions_in_a_mistake:,} of them"
    opening = f"You could finish here. {worth}. {_NO_PROOF}"
    return [Line(opening), *_chances_of_error(result), Line(going_on)]


def nothing_more(result: Result) -> str:
    """For a user who asks to go on where the interview has no question to put."""
    if result.remaining.gated:
        return "No question that is left is called for. Any can still be answered out of turn."
    return "No open question could move a belief."


def question_notes(result: Result, name: str) -> list[Line]:
    """What to show with a question, unasked: a repair's chance, and any contradiction."""
    repair = repair_text(result, name)
    return [Line(repair, style=FOR)] * bool(repair) + conflict_lines(result)


def conflict_lines(result: Result) -> list[Line]:
    def warning(name: str) -> str:
        if result.has_no_cause_left(name):
            return "Every cause that the knowledge base lists has been ruled out."
        title = in_a_sentence(title_of(result.kb.hypotheses[name]))
        return (
            f"The answers contradict each other about {title}. "
            "It keeps its prior until it is answered."
        )

    return [Line(warning(name), style=LEVELS["warning"]) for name in result.conflicts]


def _live_text(result: Result, stop: str | None, when: str) -> str:
    """`stop_text`, with this case's own figures."""
    kb, cause = result.kb, ""
    match stop:
        case None if kb.repairs:
            return f"Finished early,{when}: it is not fixed, and there are repairs left to try."
        case None:
            return f"Finished early,{when}: further answers might change a decision."
        case "pause":
            return f"Finished{when}, not settled: further answers might change a decision."
        case "fixed" if result.fixed_by:
            repair = in_a_sentence(kb.questions[result.fixed_by].ask)
            return f"Fixed{when}, by this repair: {repair}"
        case "settled" if unknown := sum(a.kind == "unknown" for a in result.answers.values()):
            cause = (
                f"{_WORDS[stop][1]} That takes {counted(unknown, 'answer')} of unknown as final."
            )
        case "unfixed" if chance := result.remaining.chance_of_fix:
            cause = (
                "The repairs that are left are expected to cost more than giving up. "
                f"The chance that one of them would work is {estimate(chance)}."
            )
        case "unfixed":
            cause = "No repair that is left could work."
        case "stop_at":
            stands = estimate(result.chance_at_stop or 0)
            cause = f"The chance that no decision would change is {stands}. {_NO_PROOF}"
        case "budget":
            cause = (
                f"The questions have cost {figure(result.cost)} of a budget of "
                f"{written(result.policy.budget or 0)}, and no other that fits in it is expected "
                "to help."
            )
    return stop_text(kb, stop, when, cause)


def _chances_of_error(result: Result) -> Iterator[Line]:
    """None is given for a belief that leaves out a total, or that has a caution beside it."""
    kb = result.kb
    left_out = {name for name in begun_totals(result) if result.totals[name].taken_as_unknown}
    for name in [name for name in ranked_goals(result) if not result[name].settled][:_MOST_GOALS]:
        chance = result.chance_wrong(name)
        if chance is not None and not (left_out & kb.upstream(name) or doubt(result, name)):
            goal = f" on {in_a_sentence(title_of(kb.goals[name]))}" * (len(kb.goals) > 1)
            yield Line(f"The chance that the decision{goal} is wrong is {estimate(chance)}.")


def _held_back(result: Result) -> Iterator[Line]:
    kb, names = result.kb, list(result.remaining.gated)
    for question in (kb.questions[name] for name in names[:_MOST_HELD_BACK]):
        if question.ask_when:
            gate = condition_text(kb, question.ask_when)
            yield Line(f"{in_a_sentence(question.ask)} is asked only when {gate}.")
    if rest := names[_MOST_HELD_BACK:]:
        yield Line(f"Likewise {counted(len(rest), 'more question')}.")
