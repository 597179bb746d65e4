"""Shepherds and Wolf: four shepherds try to pen a wolf before it reaches the sheepfold."""

from games.rules.shepherds_and_wolf.game import ShepherdsAndWolf

__all__ = ["ShepherdsAndWolf"]
