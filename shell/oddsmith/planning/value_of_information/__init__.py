"""Asking only while it pays: the least expected cost of questions plus mistakes."""
