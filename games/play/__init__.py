"""Matches, their games and clocks, challenges, and the sockets that carry moves."""
