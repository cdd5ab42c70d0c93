"""Bases short enough to read on one page: `--rules N` and `--method points`."""
