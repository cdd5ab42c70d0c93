"""The entries under `hypotheses`."""

from dataclasses import replace
from functools import partial

from oddsmith.errors import SpellingError
from oddsmith.formats.yaml import schema
from oddsmith.formats.yaml.reader.evidence import question_from, read_titles
from oddsmith.formats.yaml.reader.symbol_table import Symbol, SymbolTable
from oddsmith.model.estimates import read_uncertain_prior
from oddsmith.model.hypotheses import ActionBands, Hypothesis
from oddsmith.model.labels import Labels
from oddsmith.model.numbers import read_amount, read_prior, read_threshold, sums_to_one
from oddsmith.model.questions import Question
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.mappings import declared_values, read_by_band, read_by_value
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode, is_empty
from oddsmith.text import figure, fold, quoted

_LOSSES = ("false_positive", "false_negative")


def read_hypothesis(key: Scalar, node: SourceNode, symbols: SymbolTable) -> Hypothesis | None:
    """The hypothesis without its conditions. If its prior is at fault, an even one stands in."""
    name, faults = key.text.strip(), symbols.faults
    node = Pairs(key.place, {}, {}) if is_empty(node) else node
    mapping = faults.pairs(node, f"hypothesis {quoted(name)}", f"{name}: {{prior: 10%}}")
    fields = Fields(mapping, schema.HYPOTHESIS, "a hypothesis", faults) if mapping else None
    if fields:
        help = "add how likely it is before any evidence, as in prior: 10%"
        fields.require("prior", help, key.place)
    faults_before = len(faults.problems)
    prior = _prior(fields) if fields else None
    if fields is None or prior is None:
        symbols.declare(key, Symbol(name, None, is_hypothesis=True))
        return None
    if len(faults.problems) > faults_before:
        symbols.doubtful_priors.add(name)
    hypothesis = Hypothesis(
        name=name,
        prior=prior,
        title=fields.text("title"),
        description=fields.text("description"),
        aliases=fields.texts("aliases"),
        cases=fields.read("cases", read_amount),
        fixed=bool(fields.flag("fixed")),
        goal=fields.flag("goal"),
        **fields.entry(key.place),
    )
    hypothesis = _with_advice(_with_policy(hypothesis, fields), fields)
    hypothesis = replace(hypothesis, question=_question(hypothesis, fields, key))
    if hypothesis.exclusive:
        hypothesis = replace(hypothesis, titles=read_titles(fields, hypothesis.labels, name))
    else:
        fields.forbid("titles", "only values have titles", "give the hypothesis a title")
    subject = Symbol(
        name,
        "values" if hypothesis.exclusive else "yes/no",
        hypothesis.labels,
        is_hypothesis=True,
        decisions=None
        if has_unread_decisions(hypothesis)
        else Labels(hypothesis.decisions, "decision"),
    )
    return hypothesis if symbols.declare(key, subject) else None


def _prior(fields: Fields) -> float | dict[str, float] | None:
    node, faults = fields.values.get("prior"), fields.faults
    if not isinstance(node, Pairs):
        prior = fields.read("prior", read_uncertain_prior)
        return prior or (0.5 if isinstance(node, Scalar) and not is_empty(node) else None)
    if len(node.by_key) < 2:
        help = "list every value; for a yes/no hypothesis, give one number"
        fields.fault("prior", "bad-value", "an exclusive hypothesis needs two values or more", help)
        return None
    values = declared_values(map(node.key, node.by_key), faults)
    priors = [faults.read(value, read_prior, "a prior") for value in node.by_key.values()]
    if values is None or len(values) < len(priors):
        return None
    total = sum(filter(None, priors))
    if all(priors) and not sums_to_one(total):
        help = "exactly one value is true, so they must sum to 1; add a value for any other cause"
        faults.add("prior-sum", f"these priors sum to {figure(total, 4)}", node.place, help)
    return {value: prior or 1 / len(values) for value, prior in zip(values, priors, strict=True)}


def _with_policy(hypothesis: Hypothesis, fields: Fields) -> Hypothesis:
    if hypothesis.exclusive:
        for key in ("threshold", "decide"):
            help = "it decides for its likeliest value; give it losses to weigh the values"
            fields.forbid(key, f"an exclusive hypothesis has no {key}", help)
    stated = [key for key in fields.values if key in ("threshold", "losses", "decide")]
    for key in stated[1:]:
        help = "keep one of threshold, losses and decide"
        message = f"{stated[0]} already sets the decision"
        fields.faults.add("misplaced-key", message, fields.place(key), help)
    return replace(
        hypothesis,
        threshold=fields.read("threshold", read_threshold),
        losses=_losses(hypothesis, fields),
        decide=_action_bands(fields),
    )


def _read_loss(text: str) -> float:
    if not (loss := read_amount(text)):
        raise SpellingError("a loss must be above 0", "write a small one", "out-of-range")
    return loss


def _losses(hypothesis: Hypothesis, fields: Fields) -> dict[str, float] | None:
    faults = fields.faults
    example = (
        f"{{{hypothesis.values[0]}: 5}}"
        if hypothesis.exclusive
        else "{false_positive: 1, false_negative: 9}"
    )
    if not (mapping := fields.mapping("losses", example)):
        return None
    if hypothesis.exclusive:
        read = partial(faults.read, parse=_read_loss, what="a loss")
        losses = read_by_value(mapping, hypothesis.labels, hypothesis.name, read, faults, 1.0)
        return dict(zip(hypothesis.values, losses, strict=True)) if losses else None
    both = Fields(mapping, _LOSSES, "losses", faults)
    for key in _LOSSES:
        both.require(key, f"give both, as in {example}")
    false_positive, false_negative = (both.read(key, _read_loss) for key in _LOSSES)
    if not (false_positive and false_negative):
        return None
    if not 0 < false_positive / (false_positive + false_negative) < 1:
        help = "the threshold that they give must lie strictly between 0 and 1"
        faults.add("out-of-range", "these losses are too far apart", mapping.place, help)
    return {"false_positive": false_positive, "false_negative": false_negative}


def _action_bands(fields: Fields) -> ActionBands | None:
    if not (mapping := fields.mapping("decide", "{below 5%: Wait, otherwise: Act}")):
        return None
    faults, seen = fields.faults, set[str]()

    def read_label(text: str) -> str:
        if fold(text) in seen:
            help = "give each band its own label"
            raise SpellingError(f"{quoted(text)} labels two bands", help, "repeated-name")
        seen.add(fold(text))
        return text

    read = partial(faults.read, parse=read_label, what="a label")
    if not (found := read_by_band(mapping, read_threshold, read, faults)):
        return None
    if not found[0]:
        help = "put a band such as 'below 5%' before 'otherwise'"
        faults.add("missing-row", "decide has only one decision", mapping.place, help)
        return None
    return ActionBands(*found)


def has_unread_decisions(hypothesis: Hypothesis) -> bool:
    """Whether a fault hides its `decide`, so that nothing can be said of a decision's spelling."""
    assert hypothesis.node
    misspelt = any(key not in schema.HYPOTHESIS for key in hypothesis.node.by_key)
    return not (hypothesis.decide or hypothesis.exclusive) and (
        misspelt or "decide" in hypothesis.node.by_key
    )


def _with_advice(hypothesis: Hypothesis, fields: Fields) -> Hypothesis:
    if not fields.filled("advice"):
        return hypothesis
    faults, decisions = fields.faults, hypothesis.decisions
    mapping = fields.mapping("advice", f"{{{decisions[-1]}: What to do.}}")
    if mapping is None or has_unread_decisions(hypothesis):
        return hypothesis
    read = partial(faults.read, parse=str, what="advice")
    texts = read_by_value(mapping, Labels(decisions, "decision"), hypothesis.name, read, faults, "")
    advice = zip(decisions, texts or (), strict=False)
    return replace(hypothesis, advice={decision: text for decision, text in advice if text})


def _question(hypothesis: Hypothesis, fields: Fields, key: Scalar) -> Question | None:
    if "ask" in fields and not hypothesis.exclusive:
        return replace(question_from(fields, key), prior=hypothesis.priors[0])
    if "ask" in fields:
        fields.forbid(
            "ask", "an exclusive hypothesis cannot be asked", "ask it as evidence with values"
        )
    elif not fields.has_strays:
        for part in ("help", "cost", "when", "ask_when"):
            message = f"{part} belongs to a question, and this hypothesis has no ask"
            fields.forbid(part, message, f"add ask, or remove {part}")
    return None
