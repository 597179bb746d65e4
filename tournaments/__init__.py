"""Events: entries, rounds, pairings and standings."""
