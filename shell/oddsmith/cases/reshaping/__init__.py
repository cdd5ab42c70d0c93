"""From the shapes that tables come in to one: a row for each case, a column for each question."""
