"""Asking until every goal is settled, at the least expected cost."""
