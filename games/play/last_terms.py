"""What a challenge in one tap is played at, and what is at stake in it."""

from games.play.models import Challenge, Match, Terms
from games.players.models import Club, Member
from games.rules.catalogue import rules_for
from games.rules.elo import Elo, Strength


def last_terms(member: Member, game: str, variant: str, club: Club) -> Terms:
    """Those that they last offered or played for two at that game, or else the club's. Rated."""
    like = {"game": game, "variant": variant}
    chosen = member.chosen_terms.filter(**like).first()
    played = Match.objects.filter(**like, players=2, official=False, online=True, has_bots=False)
    if chosen:
        played = played.filter(opened_at__gt=chosen.chosen_at)
    own = played.filter(pk__in=member.participations.values("match"))
    last = own.order_by("-pk").first() or chosen
    if last:
        return Challenge(**last.terms() | {"rated": True, "grace": Challenge().grace})
    rules = rules_for(game)
    options = [each.key for each in rules.variant(variant).options if each.key == club.usual_start]
    clock = {"base_time": rules.usual_clock.base, "increment": rules.usual_clock.increment}
    return Challenge(game=game, variant=variant, options=options, **clock)


def stake(elo: Elo, own: Strength, rival: Strength, legs: int) -> tuple[int, ...]:
    """What a win, a draw and a loss would do to one's own rating."""
    after = (elo.rate([own, rival], [won, legs - won], legs)[0] for won in (legs, legs / 2, 0))
    return tuple(round(each.rating) - round(own.rating) for each in after)
