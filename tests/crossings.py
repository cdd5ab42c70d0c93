"""Seeded, simulated bases in which totals, gates, repairs, groups and intervals all meet."""

import json
import math
import random
import re
from fractions import Fraction

from tests.networks import CAUSES, _belief_test, _test, random_document


def crossed_document(seed, questions=3):
    """Every third has repairs. Its costs are small whole numbers."""
    rng = random.Random(f"crossed {seed}")
    document = random_document(seed, questions, certain=seed % 4 == 0, published=True)
    if seed % 3 == 2:
        _add_repairs(rng, document)
    evidence = document["evidence"]
    asked = [name for name, entry in evidence.items() if "points" not in entry]
    for name in asked:
        if rng.random() < 0.3:
            evidence[name]["ask_when"] = _gate(rng, document, name)
    if rng.random() < 0.25:
        document["interview"] = {"first": rng.sample(asked, 2)}
    for rule in document["rules"]:
        for weights in (rule, rule.get("lr", {})):
            for key, ratio in weights.items():
                is_ratio = weights is not rule or key in ("ls", "ln")
                if is_ratio and ratio not in ("0", "inf") and isinstance(ratio, str):
                    weights[key] = _with_interval(rng, float(Fraction(ratio)), ratio)
    return document


def random_policy(rng):
    limits = {"mistake": [4, 30, 1000], "budget": [1, 3, 5, 8], "stop_at": ["80%"]}
    chosen = rng.sample(list(limits), rng.choice([0, 0, 1, 1, 1, 2]))
    order = rng.choice(["best", "best", "best", "information", "file"])
    return {"order": order} | {key: rng.choice(limits[key]) for key in chosen}


def _with_interval(rng, ratio, text):
    factor = rng.choice([None, 1.5, 3])
    return f"{text} ({ratio / factor} to {ratio * factor})" if factor else text


def _gate(rng, document, gated):
    evidence, hypotheses = document["evidence"], document["hypotheses"]
    if rng.random() < 0.5:
        name = rng.choice(list(hypotheses))
        return _belief_test(rng, name, hypotheses[name])
    others = [name for name in evidence if name != gated]
    name = rng.choice(others + [name for name in others if "points" in evidence[name]] * 2)
    return _test_of(rng, evidence, name)


def _test_of(rng, evidence, name):
    entry = evidence[name]
    is_number = "points" in entry or "type" in entry
    return _test(rng, name, "number" if is_number else "choice" if "values" in entry else "yes/no")


def _add_repairs(rng, document):
    evidence, hypotheses, rules = document["evidence"], document["hypotheses"], document["rules"]
    exclusive = [name for name, entry in hypotheses.items() if isinstance(entry["prior"], dict)]
    fault = exclusive[-1] if exclusive else "fault"
    if not exclusive:
        rules.append({"if": list(hypotheses)[-1], "then": "fault = a", "ls": "4", "ln": "1/4"})
        hypotheses[fault] = {"prior": dict(zip(CAUSES, [0.5, 0.3, 0.2], strict=True))}
    for name in ("r0", "r1", "r2")[: rng.randint(2, 3)]:
        evidence[name] = {"cost": rng.choice([1, 2, 5])}
        if rng.random() < 0.15:
            evidence[name]["when"] = "not r0" if name != "r0" else _test_of(rng, evidence, "e0")
        causes = rng.sample(CAUSES, rng.randint(1, 2))
        fixes = {cause: rng.choice([0.5, 0.9, 1]) for cause in causes}
        rules.append({"if": name, "then": fault, "fixes": fixes})


def redrawn(rng, document):
    """The base with each number that has an interval drawn afresh, as the manual describes."""

    def drawn(match):
        ratio, high = float(Fraction(match[1])), float(match[2])
        return str(ratio * (high / ratio) ** (rng.gauss(0, 1) / 1.96))

    copy = json.loads(re.sub(r"([\d./]+) \([\d.]+ to ([\d.]+)\)", drawn, json.dumps(document)))
    for rule in copy["rules"]:
        if counts := rule.pop("counts", None):
            tp, fn, fp, tn = (n + (0 in counts.values()) / 2 for n in counts.values())
            for key, ill, well in (("ls", tp, fp), ("ln", fn, tn)):
                error = (1 / ill - 1 / (tp + fn) + 1 / well - 1 / (fp + tn)) ** 0.5
                rule[key] = ill / (tp + fn) / (well / (fp + tn)) * math.exp(rng.gauss(0, error))
    return copy
