import secrets
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.live import audience
from games.players.models.pages import Picture
from games.players.names import given_and_family, plain, tidy, validate_visible

NAME_LENGTH = 60
TEAM_LENGTH = 40
NOTE_LENGTH = 500


class Club(models.Model):
    """The one club that this site serves. It exists once the site has been set up."""

    class Joining(models.TextChoices):
        OPEN = "open", _("Open: anyone can sign up and play")
        APPROVAL = "approval", _("Approval: an organiser lets each newcomer in")
        INVITATION = "invitation", _("Invitation: only with a link from an organiser")

    class JuniorNames(models.TextChoices):
        INITIAL = "initial", _("First name and initial: Ada L.")
        FIRST = "first", _("First name: Ada")
        INITIALS = "initials", _("Initials: A. L.")
        NUMBER = "number", _("A number: Junior 12")

    name = models.CharField(_("club name"), max_length=80, validators=[validate_visible])
    joining = models.CharField(
        _("who can join"), max_length=12, choices=Joining, default=Joining.OPEN
    )
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Of what is written for everyone, such as a tournament's log.
    language = models.CharField(_("language of the logs"), max_length=10, default="en-gb")
    is_private = models.BooleanField(_("only members can see the site"), default=False)
    adult_age = models.PositiveSmallIntegerField(
        _("a junior until the end of the year in which they turn"), default=18
    )
    junior_names = models.CharField(
        _("how non-members see a junior’s name"),
        max_length=10,
        choices=JuniorNames,
        default=JuniorNames.INITIAL,
    )
    juniors_use_phrases = models.BooleanField(
        _("in a junior’s match, only set phrases can be sent"), default=False
    )
    # The option that the forms offer first for rated play, or empty for the published start.
    usual_start = models.CharField(max_length=40, blank=True)
    crest = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # As #2c6841, or empty for the site's own green.
    accent = models.CharField(max_length=7, blank=True)
    # Markdown.
    welcome = models.TextField(blank=True)
    meets = models.CharField(max_length=200, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    # The desk's suggestions that an organiser has put away.
    hidden_tips = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def juniors_born_from(self) -> int:
        return self.day_at(timezone.now()).year - self.adult_age

    def day_at(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day + timedelta(days=1), time(), self.zone)


def club_settings() -> Club:
    """The usual ones, if a command runs before the site is set up."""
    return Club.objects.first() or Club()


class MemberManager(BaseUserManager["Member"]):
    def people(self) -> models.QuerySet["Member"]:
        return self.exclude(status__in=(Member.Status.BOT, Member.Status.VISITOR))

    def active(self) -> models.QuerySet["Member"]:
        return self.filter(status=Member.Status.ACTIVE)

    def full(self) -> models.QuerySet["Member"]:
        return self.active().filter(is_guest=False)

    def juniors(self, club: Club) -> models.QuerySet["Member"]:
        has_only_a_guardian = Q(birth_year=None) & ~Q(guardian_email="")
        return self.filter(Q(birth_year__gte=club.juniors_born_from) | has_only_a_guardian)

    def able_to_play_online(self) -> models.QuerySet["Member"]:
        return self.active().filter(login__isnull=False)


class Member(AbstractBaseUser):
    """Someone the club pairs and rates. Only those who have a `login` can sign in."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for approval")
        ACTIVE = "active", _("Member")
        SUSPENDED = "suspended", _("Suspended")
        LEFT = "left", _("Has left")
        # These two only ever hold a seat.
        BOT = "bot", _("Computer player")
        VISITOR = "visitor", _("Visitor")

    name = models.CharField(_("name"), max_length=NAME_LENGTH, validators=[validate_visible])
    plain_name = models.TextField(editable=False, db_index=True)
    # The folded name. Null, not empty, because any number of members may lack one.
    login = models.TextField(unique=True, null=True, blank=True)
    email = models.EmailField(_("email"), blank=True)
    team = models.CharField(max_length=TEAM_LENGTH, blank=True)
    # These three are for organisers only.
    birth_year = models.PositiveSmallIntegerField(null=True, blank=True)
    guardian_email = models.EmailField(blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # A guest plays and is rated, but is on no ladder and gets no mail.
    is_guest = models.BooleanField(default=False)
    # When they were last mailed an invitation to choose a password.
    invited_at = models.DateTimeField(null=True, blank=True)
    # Empty for the club's.
    time_zone = models.CharField(max_length=64, blank=True)
    # For mail. Pages go by the browser.
    language = models.CharField(max_length=10, blank=True)
    # So that leaving can erase these too from whatever was written under them.
    former_names = models.JSONField(default=list, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    # For a computer player, its key in the catalogue.
    bot = models.CharField(max_length=20, blank=True)
    # A login that someone's own program plays under.
    is_program = models.BooleanField(default=False)
    is_organiser = models.BooleanField(default=False)
    # They can play and arrange matches, but not write to anyone.
    is_silenced = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "login"

    objects = MemberManager()

    class Meta:
        ordering = ["plain_name", "pk"]
        indexes = [models.Index(fields=["id"], condition=Q(is_organiser=True), name="organisers")]
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                condition=Q(login__isnull=False) & ~Q(email=""),
                name="one_login_per_email",
            )
        ]

    def __str__(self) -> str:
        """The name to show. `name` is the whole of it, which not everyone may see."""
        if self.may_be_junior and audience.is_outside():
            return self.public_name(audience.once(club_settings))
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.plain_name = plain(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        is_seat_only = self.status in (self.Status.BOT, self.Status.VISITOR)
        return reverse("computer") if is_seat_only else reverse("member", args=[self.pk])

    @classmethod
    def without_login(cls, name: str, now: datetime, **fields: Any) -> "Member":
        """Not yet saved, and complete enough for `bulk_create`."""
        names = {"name": tidy(name), "plain_name": plain(name)}
        return cls(**names, password=UNUSABLE_PASSWORD_PREFIX, joined_at=now, **fields)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django ends the sessions of anyone for whom this is false."""
        return self.status in (self.Status.PENDING, self.Status.ACTIVE)

    @property
    def can_play_online(self) -> bool:
        return bool(self.login or self.bot)

    def zone_in(self, club: Club) -> ZoneInfo:
        return ZoneInfo(self.time_zone or club.time_zone)

    @property
    def is_approved(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_full_member(self) -> bool:
        return self.is_approved and not self.is_guest

    @property
    def may_be_junior(self) -> bool:
        return bool(self.birth_year or self.guardian_email)

    def is_junior_in(self, club: Club) -> bool:
        if self.birth_year is None:
            return bool(self.guardian_email)
        return self.birth_year >= club.juniors_born_from

    def public_name(self, club: Club) -> str:
        if not self.is_junior_in(club):
            return self.name
        if club.junior_names == Club.JuniorNames.NUMBER:
            return str(_("Junior %(number)d") % {"number": self.pk})
        given, family = given_and_family(self.name)
        if club.junior_names == Club.JuniorNames.INITIALS:
            given = _initial(given)
        shows_family = family and club.junior_names != Club.JuniorNames.FIRST
        return f"{given} {_initial(family)}" if shows_family else given


def _initial(word: str) -> str:
    return next(filter(str.isalnum, word), "").upper() + "."


def new_token() -> str:
    return secrets.token_urlsafe(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self, now: datetime) -> "InvitationQuerySet":
        return self.filter(uses_left__gt=0, expires_at__gt=now)


class Invitation(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    note = models.CharField(_("who it is for"), max_length=80, blank=True)
    uses_left = models.PositiveIntegerField(_("how many people can use it"), default=1)
    expires_at = models.DateTimeField()
    # The member without a login whose record this link hands over.
    claim = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="claims")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("sign-up-invited", args=[self.token])


class Token(models.Model):
    """A member's key to the API. Only its digest is kept."""

    class Scope(models.TextChoices):
        READ = "read", _("Read what you can see, your own hands included")
        PLAY = "play", _("Challenge, accept and play moves")
        JOIN = "join", _("Join and leave tournaments")
        REPORT = "report", _("Report and confirm results")

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField()
    created_at = models.DateTimeField()
    last_used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
