import pytest

from tournaments.models import Tournament
from tournaments.standings.cards import Kind, Line
from tournaments.templatetags.events import outcome


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (Line(Kind.PLAYED, 1, share=1), '<b class="up">1</b>'),
        (Line(Kind.PLAYED, 0.5, share=0.5), "<b>½</b>"),
        (Line(Kind.FORFEIT_WIN, 1, share=1), '<b class="up">1F</b>'),
        (Line(Kind.FORFEIT_LOSS), "<b>0F</b>"),
        (Line(Kind.IN_PLAY), "…"),
        (Line(Kind.VOID), '<span class="soft">–</span>'),
        (Line(Kind.ABSENT), '<span class="soft">–</span>'),
    ],
)
def test_a_cell_shows_the_points_and_marks_wins_and_forfeits(line, shown):
    assert outcome(line, Tournament(table_size=2)) == shown


def test_points_at_a_larger_table_are_decimals():
    line = Line(Kind.PLAYED, 1.5, share=0.5)
    assert outcome(line, Tournament(table_size=4)) == "<b>1.5</b>"
