"""Which rows of a sheet are headings, which are cases, and which are titles, blanks or totals."""
