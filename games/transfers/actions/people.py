"""Which member each name in a file stands for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from games.players.likeness import Names
from games.players.models import Member
from games.players.names import fold, plain
from games.rules.errors import quoted
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.transfers.actions.member_changes import record_new
from games.transfers.models import Import

# Each is compared with every member, so more would not take linear time.
MOST_SPELLINGS_COMPARED = 500


def members_by_name() -> dict[str, list[Member]]:
    """A name that nobody has now finds whoever had it before a rename or a merge."""
    named, formerly = defaultdict(list), defaultdict(list)
    for member in Member.objects.people():
        named[fold(member.name)].append(member)
        for name in {fold(each) for each in member.former_names}:
            formerly[name].append(member)
    return formerly | named


def offer_members(
    unknown: Iterable[str],
    members: Iterable[Member],
    choices: Choices,
    notes: Notes,
    is_a_list_of_players: bool = False,
    unsure: Collection[str] = (),
) -> dict[str, Member]:
    """By folded name: the members that unknown names are taken for. The notes get every offer."""
    names = {fold(each): each for each in unknown}
    known = {each.pk: each for each in members if each.status != Member.Status.LEFT}
    if not (names and known):
        return {}
    index, taken = Names({pk: each.name for pk, each in known.items()}), {}
    for at, (key, name) in enumerate(names.items()):
        like = index.find(name, by_spelling=at < MOST_SPELLINGS_COMPARED)
        is_sure = like and (like.is_reordered or (is_a_list_of_players and like.is_listed_form))
        usual = like.member_id if like and is_sure and key not in unsure else 0
        chosen = known.get(choices.names.get(key, usual))
        if member := chosen or (like and known[like.member_id]):
            notes.offers.append((name, member.pk, member.name, chosen is not None))
        if chosen:
            taken[key] = chosen
    if len(names) > MOST_SPELLINGS_COMPARED:
        text = _("Only the first {0} new names were checked for slips of spelling.")
        notes.say(text.format(MOST_SPELLINGS_COMPARED))
    return taken


class People:
    """Gives each person in a file a place in `listed`: a member's id, or a newcomer's name."""

    def __init__(self, names: Iterable[str], choices: Choices, notes: Notes) -> None:
        self.named = members_by_name()
        self.keys = {name: fold(name) for name in dict.fromkeys(names)}
        unknown = (name for name, key in self.keys.items() if key not in self.named)
        members = {each for group in self.named.values() for each in group}
        taken = offer_members(unknown, members, choices, notes)
        self.named |= {key: [member] for key, member in taken.items()}
        self._join_reordered(notes)
        self.listed: list[int | str] = []
        self.problems: list[str] = []
        self._places: dict[int | str, int] = {}

    def _join_reordered(self, notes: Notes) -> None:
        """A newcomer who is in the file as both Ida Marsh and "Marsh, Ida"."""
        new = {key: name for name, key in self.keys.items() if key not in self.named}
        for name, key in self.keys.items():
            family, comma, given = key.partition(",")
            if comma and key in new and (other := f"{given} {family}".strip()) in new:
                self.keys[name] = other
                notes.say(_("{0} is taken to be {1}.").format(quoted(name), quoted(new[other])))

    def place_of(self, name: str, row: int) -> int:
        key = self.keys[name]
        found = self.named.get(key, ())
        if len(found) > 1:
            text = _("Row {0}: {1} members are called {2}.")
            self.problems.append(text.format(row, len(found), quoted(name)))
        who = found[0].pk if found else key
        if who not in self._places:
            self._places[who] = len(self.listed)
            self.listed.append(found[0].pk if found else name)
        return self._places[who]

    def id_of(self, name: str) -> int | None:
        found = self.named.get(self.keys.get(name) or fold(name), ())
        return found[0].pk if len(found) == 1 else None


def new_names(people: Sequence[int | str]) -> list[str]:
    return [each for each in people if isinstance(each, str)]


def enrol(names: Sequence[str], now: datetime, job: Import | None = None) -> Mapping[str, int]:
    """The id for each name, making members of those that are still unknown."""
    alike = Member.objects.people().filter(plain_name__in=[plain(name) for name in names])
    known = {fold(member.name): member.pk for member in alike}
    new = [Member.without_login(name, now) for name in names if fold(name) not in known]
    known |= {fold(member.name): member.pk for member in Member.objects.bulk_create(new)}
    if job:
        record_new(job, new)
    return {name: known[fold(name)] for name in names}
