"""Measurements, run with `scripts/bench NAME`. No test depends on them."""
