"""Everything that a member can be told, and the topics by which they choose."""

from dataclasses import dataclass

from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Topic(models.TextChoices):
    CHALLENGED = "challenged", _("I am challenged")
    PAIRED = "paired", _("I am paired")
    TIMES = "times", _("A time is proposed, agreed or changed")
    DAY = "day", _("A match starts in a day")
    SOON = "soon", _("A match starts in 15 minutes, or now")
    REMATCH = "rematch", _("A rematch or second leg is ready")
    MOVE = "move", _("It is my move in a slow game")
    RESULT = "result", _("A result needs confirming, or is a forfeit")


@dataclass(frozen=True)
class Kind:
    topic: Topic
    # It may use `who`, `what` and `time`.
    text: Promise
    # Its member is probably on the site, so it is mailed only if it goes unseen for a while.
    is_fleeting: bool = False


KINDS = {
    "challenged": Kind(Topic.CHALLENGED, _("%(who)s challenges you to %(what)s"), True),
    "challenged-for": Kind(Topic.CHALLENGED, _("%(who)s challenges you to %(what)s on %(time)s")),
    "accepted": Kind(Topic.CHALLENGED, _("Your match against %(who)s has started"), True),
    "turned-down": Kind(Topic.CHALLENGED, _("%(who)s has declined your challenge"), True),
    "paired": Kind(Topic.PAIRED, _("%(what)s: you play %(who)s now"), True),
    "paired-to-arrange": Kind(Topic.PAIRED, _("%(what)s: you play %(who)s. Agree a time")),
    "to-arrange": Kind(Topic.TIMES, _("Your match against %(who)s needs a new time")),
    "proposed": Kind(Topic.TIMES, _("%(who)s proposes %(time)s")),
    "proposed-now": Kind(Topic.TIMES, _("%(who)s proposes to play now"), True),
    "declined": Kind(Topic.TIMES, _("%(who)s cannot make %(time)s")),
    "agreed": Kind(Topic.TIMES, _("Agreed: you play %(who)s on %(time)s")),
    "agreed-second": Kind(Topic.TIMES, _("Agreed: leg two against %(who)s is on %(time)s")),
    "second-follows": Kind(
        Topic.TIMES, _("Leg two against %(who)s now follows straight after leg one")
    ),
    "set": Kind(Topic.TIMES, _("Your match against %(who)s has been moved to %(time)s")),
    "fell-back": Kind(Topic.TIMES, _("No time was agreed, so you play %(who)s on %(time)s")),
    "called-off": Kind(Topic.TIMES, _("Your match against %(who)s is off")),
    "cancelled": Kind(Topic.TIMES, _("%(what)s is cancelled")),
    "in-a-day": Kind(Topic.DAY, _("In a day: you play %(who)s on %(time)s")),
    "round-in-a-day": Kind(Topic.DAY, _("In a day: %(what)s starts on %(time)s")),
    "soon": Kind(Topic.SOON, _("In 15 minutes: you play %(who)s on %(time)s")),
    "round-soon": Kind(Topic.SOON, _("In 15 minutes: %(what)s starts on %(time)s")),
    "room-open": Kind(Topic.SOON, _("It is time to play %(who)s"), True),
    "rematch": Kind(Topic.REMATCH, _("%(who)s offers a rematch"), True),
    "next-leg": Kind(Topic.REMATCH, _("The second leg against %(who)s is ready"), True),
    "your-move": Kind(Topic.MOVE, _("Your move against %(who)s"), True),
    "confirm": Kind(Topic.RESULT, _("%(who)s has reported a result for you to confirm"), True),
    "disputed": Kind(Topic.RESULT, _("%(what)s: %(who)s disputes the reported result")),
    "missed-leg": Kind(Topic.RESULT, _("You missed leg two against %(who)s, and lost that leg")),
    "walkover-leg": Kind(Topic.RESULT, _("%(who)s missed leg two, so you win that leg")),
    "missed": Kind(Topic.RESULT, _("You missed your match against %(who)s, and forfeited")),
    "walkover": Kind(Topic.RESULT, _("%(who)s did not play, so you win by forfeit")),
    "appeal": Kind(Topic.RESULT, _("%(who)s asks you to overturn a forfeit")),
    "overturned": Kind(
        Topic.RESULT, _("The forfeit in your match against %(who)s is overturned. Agree a new time")
    ),
    "upheld": Kind(Topic.RESULT, _("The forfeit in your match against %(who)s stands")),
}
