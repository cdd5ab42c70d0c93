"""How likely each answer is. This steers the interview, and never changes a belief."""
