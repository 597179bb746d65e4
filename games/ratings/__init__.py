"""Elo ladders: a log of rated results, and the ratings that follow from it."""
