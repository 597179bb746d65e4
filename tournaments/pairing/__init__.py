"""Plain Python: who plays whom."""
