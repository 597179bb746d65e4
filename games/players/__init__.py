"""The club and its members."""
