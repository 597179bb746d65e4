from django.db import models

from games.players.models import Category


class Festival(models.Model):
    """One entry list that has been split. Each of its sections is a tournament."""

    name = models.CharField(max_length=80)
    # Who could enter it before the split.
    category = models.ForeignKey(Category, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.name
