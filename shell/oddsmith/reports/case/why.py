"""Why a question is put: what each answer would do, and the rules that lead from it to a goal."""

from collections.abc import Iterator

from oddsmith.consultation.result import Result, all_settled
from oddsmith.consultation.what_if import Alternative, Effect, outcomes, still_needed
from oddsmith.model.answers import YES
from oddsmith.model.conditions import names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.model.questions import Question
from oddsmith.model.rules import Rule
from oddsmith.reports.case.beliefs import possible_belief
from oddsmith.reports.case.repairs import repair_text
from oddsmith.reports.case.totals import signed
from oddsmith.reports.case.wording import (
    answer_text,
    condition_text,
    in_a_sentence,
    title_of,
    with_unit,
)
from oddsmith.reports.common.outline import Line, Section
from oddsmith.reports.common.styles import DECISION, MUTED
from oddsmith.text import counted, figure, listed

_MOST_GOALS = 3
_MOST_RULES = 12


def why(result: Result, name: str) -> list[Section]:
    kb = result.kb
    tried = outcomes(result, name)
    # With repairs, only a repair that works ends the questions.
    may_end = not (all_settled(result) or kb.repairs)
    is_last = all(outcome.settles or outcome.contradicts for outcome in tried)
    verdict = [Line(text) for text in (_verdict(result, name, tried), *_roles(result, name))]
    if may_end and is_last:
        verdict.append(Line("It is the last question needed, whatever the answer."))
    lines = [_outcome(result, o, o.settles and may_end and not is_last) for o in tried]
    if waiting := [
        n for n, q in kb.questions.items() if name in names_in(q.when) + names_in(q.ask_when)
    ]:
        verdict.append(Line(f"It decides whether to ask about {listed(waiting, most=6)}."))
    if len({question.cost for question in kb.questions.values()}) > 1:
        verdict.append(Line(f"Asking it costs {figure(kb.questions[name].cost)}.", style=MUTED))
    sections = [
        Section("", verdict),
        Section("What each answer would do", lines),
        Section("The rules that it feeds", list(_rule_lines(kb, name))),
    ]
    return [section for section in sections if section.lines]


def _verdict(result: Result, name: str, tried: list[Alternative]) -> str:
    if repair := repair_text(result, name):
        return repair
    if result.kb.repairs and any(outcome.effects for outcome in tried):
        return "This answer helps to choose what to try next."
    if any(effect.changes for outcome in tried for effect in outcome.effects):
        return "This answer could change a decision now."
    if name in result.answers:
        return "Changing this answer alone would change no decision."
    if name in still_needed(result):
        return "Alone, this answer cannot change a decision now. With others, it might."
    return "This answer cannot change a decision, whatever the open questions turn out to be."


def _roles(result: Result, name: str) -> Iterator[str]:
    """What the author has laid down about the question, apart from its rules."""
    kb, gate = result.kb, result.kb.questions[name].ask_when
    if name in kb.interview.first:
        yield "It is one of the questions that are always put first."
    if gate:
        yield f"It is asked only when {condition_text(kb, gate)}."
    for total in kb.totals.values():
        if points := [p for item, p in total.points if name in names_in(item)]:
            worth = listed(map(signed, points), "or")
            yield f"It can score {worth} in {in_a_sentence(total.ask)}."


def _outcome(result: Result, outcome: Alternative, is_an_end: bool) -> Line:
    label = alternative_text(result.kb.questions[outcome.question], outcome)
    if outcome.answer == result.answers.get(outcome.question):
        return Line("is the present answer", label, MUTED)
    if outcome.contradicts and outcome.question in result.kb.repairs and outcome.answer != YES:
        return Line("would rule out every cause that is listed", label)
    if outcome.contradicts:
        return Line("would contradict an earlier answer", label)
    if outcome.question in result.kb.repairs and outcome.answer == YES:
        return Line("means that it is fixed, and ends the questions", label, DECISION)
    ends = ", and ends the questions" * is_an_end
    if not outcome.effects:
        for_now = "" if outcome.settles else " for now"
        return Line(f"moves no belief{ends}{for_now}", label, "" if ends else MUTED)
    style = DECISION if outcome.effects[0].changes else ""
    return Line(effects_text(result.kb, outcome.effects, _MOST_GOALS) + ends, label, style)


def _rule_lines(kb: KnowledgeBase, name: str) -> Iterator[Line]:
    rules = _rules_from(kb, name)
    for rule in rules[:_MOST_RULES]:
        target = rule.hypothesis + (f" = {rule.value}" if rule.value else "")
        yield Line(f"if {rule.wording} then {target}{_ratios(kb, rule)}")
        for key, text in (("why", rule.why), ("source", rule.source)):
            if text:
                yield Line(f"{key}: {text}", style=MUTED, depth=1)
    if rest := rules[_MOST_RULES:]:
        yield Line(f"and {counted(len(rest), 'more rule')}", style=MUTED)


def _ratios(kb: KnowledgeBase, rule: Rule) -> str:
    ratios = rule.weights.ratios(kb.link(rule))
    return f" (LS {figure(ratios.ls)}, LN {figure(ratios.ln)})" if ratios else ""


def _rules_from(kb: KnowledgeBase, name: str) -> list[Rule]:
    """The rules on the paths from a question to the goals, the nearest first."""
    useful = kb.upstream(*kb.goals)
    users: dict[str, list[Rule]] = {}
    for rule in kb.rules:
        for used in names_in(rule.condition) if rule.hypothesis in useful else ():
            users.setdefault(used, []).append(rule)
    totals = [total for total in kb.totals if name in kb.upstream(total) - {total}]
    found = [rule for used in (name, *totals) for rule in users.get(used, ())]
    for rule in found:
        found += users.pop(rule.hypothesis, ())
    return list(dict.fromkeys(found))


def effects_text(
    kb: KnowledgeBase, effects: tuple[Effect, ...], most: int, figures: bool = True
) -> str:
    def words(effect: Effect) -> str:
        goal = kb.goals[effect.goal]
        subject = f"{title_of(goal)} " if len(kb.goals) > 1 else ""
        verb = "becomes" if effect.changes else "stays"
        decision = in_a_sentence(goal.title_of(effect.decision))
        belief = f" (belief {possible_belief(kb, goal, effect.probability)})"
        return f"{subject}{verb} {decision}" + belief * figures

    rest = [counted(len(effects) - most, "more goal")] * (len(effects) > most)
    return "; ".join([*map(words, effects[:most]), *rest])


def alternative_text(question: Question, outcome: Alternative) -> str:
    """The answer that was tried; for a number, the whole band that it stands for."""
    if outcome.answer.kind != "number":
        return answer_text(question, outcome.answer)
    lower, upper = outcome.between
    if lower and upper and lower.edge == upper.edge:
        return with_unit(f"exactly {written(lower.edge)}", question)
    start = lower and f"{'above' if lower.inclusive else 'at least'} {written(lower.edge)}"
    ends = [str(end) for end in (start, upper) if end]
    return with_unit(" and ".join(ends), question) if ends else "any number"
