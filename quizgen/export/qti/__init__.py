"""QTI 2.1 and 3.0, which have one model under two sets of names."""
