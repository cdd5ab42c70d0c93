"""Numbers as tables hold them: decimal marks, amounts of money, and codes such as -999."""
