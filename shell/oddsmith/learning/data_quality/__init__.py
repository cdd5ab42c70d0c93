"""Signs that a table means something other than what is about to be learned from it."""
