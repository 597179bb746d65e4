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
    RESULT = "result", _("A result needs confirming, is a forfeit or has changed")
    MESSAGE = "message", _("Someone writes in my match")
    NEWS = "news", _("There is an announcement, a new event or a final placing")
    CLUB = "club", _("My membership changes, or a newcomer waits for me to let them in")


@dataclass(frozen=True)
class Kind:
    topic: Topic
    # It may use `who`, `what`, `time` and `place`.
    text: Promise
    # Its member is probably on the site, so it is mailed only if it goes unseen for a while.
    is_fleeting: bool = False
    # In place of the text, when it concerns one leg and not the whole match. It adds `leg`.
    of_one_leg: Promise | None = None


LEGS = {1: _("Leg one"), 2: _("Leg two")}
# Mail with a way into an account. It is never shown, and cannot be turned off.
RESET, CLAIM, INVITE = "reset", "claim", "invite"
WAYS_IN = (RESET, CLAIM, INVITE)
# These lead to what only an organiser can do.
FOR_ORGANISERS = ("signed-up", "to-confirm", "appeal", "unanswered", "missed-twice", "reported")
# These go to many at once, so their mail and push wait behind all others.
IN_BULK = ("news", "news-moved", "news-off", "new-event", "new-event-on", "placed", "team-placed")


KINDS = {
    "challenged": Kind(Topic.CHALLENGED, _("%(who)s challenges you to %(what)s"), True),
    "challenged-for": Kind(Topic.CHALLENGED, _("%(who)s challenges you to %(what)s on %(time)s")),
    "accepted": Kind(Topic.CHALLENGED, _("Your match against %(who)s has started"), True),
    "turned-down": Kind(Topic.CHALLENGED, _("%(who)s has declined your challenge"), True),
    "paired": Kind(Topic.PAIRED, _("%(what)s: you play %(who)s now"), True),
    "paired-to-arrange": Kind(Topic.PAIRED, _("%(what)s: you play %(who)s. Agree a time")),
    "to-arrange": Kind(
        Topic.TIMES,
        _("Your match against %(who)s needs a new time"),
        of_one_leg=_("%(leg)s against %(who)s needs a new time"),
    ),
    "proposed": Kind(
        Topic.TIMES,
        _("%(who)s proposes %(time)s"),
        of_one_leg=_("%(leg)s: %(who)s proposes %(time)s"),
    ),
    "proposed-now": Kind(
        Topic.TIMES,
        _("%(who)s proposes to play now"),
        True,
        of_one_leg=_("%(leg)s: %(who)s proposes to play now"),
    ),
    "offered": Kind(
        Topic.TIMES,
        _("%(who)s offers several times. Choose one"),
        of_one_leg=_("%(leg)s: %(who)s offers several times. Choose one"),
    ),
    "declined-all": Kind(Topic.TIMES, _("%(who)s cannot make any of the times that were offered")),
    "fallback-moved": Kind(
        Topic.TIMES, _("Unless you agree a time, your match against %(who)s is now on %(time)s")
    ),
    "chased": Kind(Topic.TIMES, _("Your match against %(who)s needs a time by %(time)s")),
    "last-call": Kind(Topic.TIMES, _("Last call: agree a time with %(who)s by %(time)s")),
    "unanswered": Kind(Topic.RESULT, _("%(who)s has answered no offer of a time, by the deadline")),
    "never-answered": Kind(
        Topic.RESULT,
        _("You answered no offer from %(who)s, so an organiser has given them the match"),
    ),
    "missed-twice": Kind(Topic.RESULT, _("%(what)s: %(who)s has missed two matches in a row")),
    "declined": Kind(
        Topic.TIMES,
        _("%(who)s cannot make %(time)s"),
        of_one_leg=_("%(leg)s: %(who)s cannot make %(time)s"),
    ),
    "agreed": Kind(
        Topic.TIMES,
        _("Agreed: you play %(who)s on %(time)s"),
        of_one_leg=_("%(leg)s against %(who)s is agreed for %(time)s"),
    ),
    "agreed-second": Kind(Topic.TIMES, _("Agreed: leg two against %(who)s is on %(time)s")),
    "second-follows": Kind(
        Topic.TIMES, _("Leg two against %(who)s now follows straight after leg one")
    ),
    "set": Kind(
        Topic.TIMES,
        _("Your match against %(who)s has been moved to %(time)s"),
        of_one_leg=_("%(leg)s against %(who)s has been moved to %(time)s"),
    ),
    "fell-back": Kind(
        Topic.TIMES,
        _("No time was agreed, so you play %(who)s on %(time)s"),
        of_one_leg=_("%(leg)s against %(who)s has no agreed time, so it is on %(time)s"),
    ),
    "called-off": Kind(Topic.TIMES, _("Your match against %(who)s is off")),
    "cancelled": Kind(Topic.TIMES, _("%(what)s is cancelled")),
    "in-a-day": Kind(
        Topic.DAY,
        _("In a day: you play %(who)s on %(time)s"),
        of_one_leg=_("%(leg)s against %(who)s is in a day, on %(time)s"),
    ),
    "round-in-a-day": Kind(Topic.DAY, _("In a day: %(what)s starts on %(time)s")),
    "soon": Kind(
        Topic.SOON,
        _("In 15 minutes: you play %(who)s on %(time)s"),
        of_one_leg=_("%(leg)s against %(who)s is in 15 minutes, on %(time)s"),
    ),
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
        Topic.RESULT,
        _("The forfeit in your match against %(who)s is overturned. Agree a new time"),
        of_one_leg=_("%(leg)s against %(who)s is to be played after all. Agree a new time"),
    ),
    "upheld": Kind(Topic.RESULT, _("The forfeit in your match against %(who)s stands")),
    "pulled-out": Kind(Topic.CHALLENGED, _("%(who)s has pulled out, so the table is off"), True),
    "lapsed": Kind(Topic.CHALLENGED, _("Your table of %(what)s did not fill in time, and is off")),
    "entered": Kind(Topic.PAIRED, _("You have been entered in %(what)s"), True),
    "waiting": Kind(Topic.PAIRED, _("%(what)s: you are on the waiting list"), True),
    "admitted": Kind(Topic.PAIRED, _("%(what)s: a place has come free, and you are in"), True),
    "withdrawn": Kind(Topic.PAIRED, _("An organiser has withdrawn you from %(what)s"), True),
    "set-aside": Kind(
        Topic.PAIRED,
        _("%(what)s: you were absent, and are not paired until you say that you are back"),
        True,
    ),
    "bye": Kind(Topic.PAIRED, _("%(what)s: you have no match this round"), True),
    "undone": Kind(
        Topic.PAIRED,
        _("%(what)s: the latest round has been taken back. Wait for a new pairing"),
        True,
    ),
    "struck-out": Kind(
        Topic.PAIRED,
        _("%(what)s: a corrected result has struck out your match against %(who)s"),
    ),
    "opponent-left": Kind(
        Topic.PAIRED,
        _("%(who)s has left %(what)s. Your match stands until it is played or forfeited"),
    ),
    "adjourned": Kind(
        Topic.PAIRED,
        _("%(what)s: your match against %(who)s is adjourned, and the rounds go on"),
        True,
    ),
    "awaited": Kind(
        Topic.PAIRED, _("%(what)s: the next round waits for your match against %(who)s"), True
    ),
    "helper": Kind(Topic.CLUB, _("%(who)s asks you to help at the desk of %(what)s")),
    "captain": Kind(Topic.PAIRED, _("%(what)s: you are the captain of %(who)s")),
    "line-up": Kind(Topic.PAIRED, _("%(what)s: the next line-up is due by %(time)s")),
    "stood-down": Kind(Topic.PAIRED, _("%(what)s: %(who)s takes your board this round")),
    "times-changed": Kind(Topic.TIMES, _("%(what)s: the times of its rounds have changed")),
    "left-walkover": Kind(Topic.RESULT, _("%(what)s: %(who)s has left, so you win by forfeit")),
    "conceded": Kind(Topic.RESULT, _("%(who)s has conceded, so you win by forfeit")),
    "over": Kind(Topic.RESULT, _("Your match against %(who)s is over. See the result"), True),
    "confirmed": Kind(Topic.RESULT, _("Your result against %(who)s is confirmed"), True),
    "rejected": Kind(Topic.RESULT, _("%(who)s has rejected the result that you recorded")),
    "to-confirm": Kind(Topic.RESULT, _("%(who)s has a result that only an organiser can confirm")),
    "ruled": Kind(Topic.RESULT, _("An organiser has decided your match against %(who)s"), True),
    "adjudicated": Kind(
        Topic.RESULT, _("An organiser has adjudicated your game against %(who)s"), True
    ),
    "corrected": Kind(Topic.RESULT, _("Your result against %(who)s has been corrected")),
    "voided": Kind(Topic.RESULT, _("Your match against %(who)s has been made void")),
    "rerated": Kind(
        Topic.RESULT, _("Your result against %(who)s has been corrected for the ratings only")
    ),
    "not-counted": Kind(
        Topic.RESULT, _("%(what)s: the results of %(who)s no longer count in the standings")
    ),
    "counted": Kind(Topic.RESULT, _("%(what)s: the results of %(who)s count again")),
    "message": Kind(Topic.MESSAGE, _("%(who)s has written in your match"), True),
    "reported": Kind(Topic.CLUB, _("%(who)s has reported a message")),
    "silenced": Kind(Topic.CLUB, _("An organiser has silenced you. You can play, but not write")),
    "unsilenced": Kind(Topic.CLUB, _("You can write messages again")),
    "news": Kind(Topic.NEWS, _("Announcement: %(what)s")),
    "news-moved": Kind(Topic.NEWS, _("A change of time or place: %(what)s, on %(time)s")),
    "news-off": Kind(Topic.NEWS, _("%(what)s is cancelled")),
    "new-event": Kind(Topic.NEWS, _("New event: %(what)s")),
    "new-event-on": Kind(Topic.NEWS, _("New event: %(what)s, on %(time)s")),
    "placed": Kind(Topic.NEWS, _("%(what)s is over. You finished %(place)s")),
    "team-placed": Kind(Topic.NEWS, _("%(what)s is over. %(who)s finished %(place)s")),
    "signed-up": Kind(Topic.CLUB, _("%(who)s has signed up, and waits to be let in"), True),
    "approved": Kind(Topic.CLUB, _("An organiser has let you in. Welcome to the club")),
    "reinstated": Kind(Topic.CLUB, _("Your suspension is over")),
    "appointed": Kind(Topic.CLUB, _("%(who)s has made you an organiser")),
    "dismissed": Kind(Topic.CLUB, _("%(who)s has removed you as an organiser")),
    "merged": Kind(Topic.CLUB, _("The results of %(who)s have been added to your account")),
    "details": Kind(
        Topic.CLUB, _("%(who)s has changed your name or email. Sign in with the new one")
    ),
    "made-member": Kind(Topic.CLUB, _("%(who)s has made you a member. Welcome to the club")),
    "made-guest": Kind(Topic.CLUB, _("%(who)s has made you a guest, so you are on no ladder")),
    INVITE: Kind(Topic.CLUB, _("Your login at %(what)s")),
    RESET: Kind(Topic.CLUB, _("Reset your password at %(what)s")),
    CLAIM: Kind(Topic.CLUB, _("Choose a password at %(what)s")),
}
