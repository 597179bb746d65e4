"""Plain Python: the game contract, each game, clocks, match scoring and Elo."""
