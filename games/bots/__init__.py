"""Computer players, in plain Python. Each is given only what its seat may see."""
