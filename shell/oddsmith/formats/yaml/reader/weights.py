"""Which form a rule's weights are written in. The form then reads them."""

from oddsmith.model.source.fields import Fields
from oddsmith.model.weights.form import Link, TwoRatios, Weights
from oddsmith.model.weights.registry import FORM_OF_KEY, WEIGHT_FORMS


def read_weights(
    fields: Fields, link: Link | None, has_condition: bool, doubtful_priors: set[str]
) -> Weights | None:
    """`link` is None where the `then` is at fault."""
    stated = [key for key in fields.node.by_key if key in FORM_OF_KEY]
    if fields.meant.keys() & FORM_OF_KEY.keys():
        return None
    if not stated:
        if not fields.has_strays:
            *others, last = (form.NAME for form in WEIGHT_FORMS)
            help = f"add {'; '.join(others)}; or {last}"
            fields.faults.add("missing-key", "a rule has no weights", fields.node.place, help)
        return None
    form = FORM_OF_KEY[stated[0]]
    rivals = [(stated[0], key) for key in stated if FORM_OF_KEY[key] is not form]
    rivals += [("ln", "ln_inverse")] if {"ln", "ln_inverse"} <= {*stated} else []
    if rivals:
        first, second = rivals[0]
        message = f"{first} and {second} are two forms of weights"
        fields.faults.add("mixed-weights", message, fields.place(second), "keep one form in a rule")
        return None
    if link and link.is_whole and issubclass(form, TwoRatios):
        help = f"name a value, as in {link.with_first_value}, or give a likelihood for each"
        message = f"{link.hypothesis.name} has several values, and {stated[0]} can weigh only one"
        fields.fault("then", "bad-target", message, help)
        link = None
    # A fault elsewhere must not be reported again as one in the weights.
    lacks_prior = form.DEPENDS_ON_PRIOR and link and link.hypothesis.name in doubtful_priors
    lacks_rows = form.HAS_ROWS and not has_condition
    return form.read(fields, None if lacks_prior or lacks_rows else link)
