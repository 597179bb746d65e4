from tournaments.formats.contract import Format
from tournaments.formats.drop_in import DropIn
from tournaments.formats.keizer import Keizer
from tournaments.formats.knockout import Knockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss
from tournaments.pairing.situation import System

TOP_CUT = Knockout()
FORMATS: dict[str, Format] = {
    each.key: each
    for each in (
        Swiss(),
        RoundRobin(System.ROUND_ROBIN, 1),
        RoundRobin(System.DOUBLE_ROUND_ROBIN, 2),
        TOP_CUT,
        Keizer(),
        DropIn(),
    )
}
