"""Wooly Bully, by Philippe des Pallières: lay tiles to enclose the largest flock of your colour."""

from games.rules.wooly_bully.game import WoolyBully

__all__ = ["WoolyBully"]
