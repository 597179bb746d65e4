"""Plain Python: scores, tie-breaks and ranks."""
