"""Numbers that describe a pair of passages."""
