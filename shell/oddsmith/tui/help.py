"""The pages that the interface shows about itself."""

from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.case.summary import about
from oddsmith.reports.common.outline import Line, Section

_ANSWERING = {
    "y  n  u": "yes, no, unknown",
    "1 to 5": "a certainty for it; press - first for one against, or 0 for neither",
    "p": "a probability, such as 70%",
    "a number": "a choice's value; the arrows and Enter also pick one",
    "PgUp  PgDn": "scroll a long question",
    "x": "withdraw the answer that you are changing",
    "Esc": "clear what you have typed, or go back to the interview",
}
_COMMANDS = {
    "w": "why this question: what each answer would do, and its rules",
    "h": "how each belief came about",
    "v": "find any one of many causes, and see what speaks for and against it",
    "a": "the answers so far, to change or withdraw one",
    "/": "find any question, to answer it out of turn",
    "z  Ctrl+Z": "undo",
    "r": "restart",
    "f": "finish early, and see the summary",
    "g": "go on after a pause or a stop",
    "s": "save the summary as Markdown, or the answers to resume from",
    "Tab": "move between panels; Enter or a click opens a goal, a value or an answer",
    "q  Ctrl+C": "quit; the summary stays in the terminal",
}
_BARS = {
    "●  ◇": "the belief, and the prior that it started from",
    "▒": "the belief's 95% interval, where the sources give their figures with one",
    "!": "that interval, or a total that is not known, allows another decision",
    "┃": "a threshold, where the decision changes",
    "[  ]": "how far the open questions could still move the belief",
    "▲  ▼": "which way the last change moved it",
    "✓": "settled: no further answer could change the decision",
    "scale": "log odds for a yes/no goal, and 0 to 100% for each value of an exclusive one",
}


def help_page(kb: KnowledgeBase) -> list[Section]:
    tables = {"Answering": _ANSWERING, "Commands": _COMMANDS, "Reading the bars": _BARS}
    sections = [
        Section(title, [Line(text, key) for key, text in table.items()])
        for title, table in tables.items()
    ]
    return [*sections, Section(kb.title or "This knowledge base", about(kb))]
