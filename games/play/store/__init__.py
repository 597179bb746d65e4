"""The path of a move: an immutable game to judge it on, a cache of those, and the SQL."""
