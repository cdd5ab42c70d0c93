"""Evidence and hypotheses that no rule uses, or that no rule leads to."""

from collections.abc import Iterator

from oddsmith.checking.warning_codes import diagnostic
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.network import Network
from oddsmith.model.conditions import names_in


def unused_names(network: Network) -> Iterator[Diagnostic]:
    kb = network.kb
    used = kb.used_names | {name for q in kb.questions.values() for name in names_in(q.ask_when)}
    for name, question in kb.evidence.items():
        if name not in used:
            message, help = f"no rule or context uses {name}", "give it a rule, or remove it"
            if name in kb.interview.first:
                help = "give it a rule; or if it is put first only for the record, ignore this code"
            yield diagnostic("unused-evidence", message, question.place, help, (question,), (name,))
    for name, hypothesis in kb.hypotheses.items():
        where = (hypothesis,), (name,)
        if not (network.nodes[name].tables or hypothesis.question):
            message = f"no rule leads to {name}, so it never leaves its prior"
            help = f"add a rule with then: {name}"
            yield diagnostic("no-rules", message, hypothesis.place, help, *where)
        elif name not in used and name not in kb.goals:
            message = f"{name} is no goal, and no rule or context uses it"
            help = "use it in a rule, or remove goal: false"
            yield diagnostic("unused-hypothesis", message, hypothesis.place, help, *where)
