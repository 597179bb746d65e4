"""Results as clubs write them."""

from datetime import UTC, date, datetime, time

import pytest

from games.rules.errors import Refused
from games.sheets.choices import Choices
from games.sheets.notes import Notes, sentences
from games.sheets.problems import Question
from games.sheets.results import read_results
from tests.support.sheets import workbook

NOW = datetime(2026, 12, 1, tzinfo=UTC)
WOLF, WOOLY = "shepherds-and-wolf", "wooly-bully"
WON, LOST, LEVEL = "Ann 2 Bob 0", "Ann 0 Bob 2", "Ann 1 Bob 1"


def read(content, game=WOLF, **choices):
    """Each result in a line: the name, the legs won or opponents beaten, and any score."""
    notes, chosen = Notes(), Choices(**{"game": game, "day": "2026-02-07"} | choices)
    content = content if isinstance(content, bytes) else content.encode()
    lines = [
        " ".join(
            f"{name} {points:g}" + (f" ({score})" if score is not None else "")
            for name, points, score in row.entrants
        )
        for row in read_results(content, UTC, NOW, None, chosen, notes)
    ]
    return lines, notes


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("winner,loser\nAnn,Bob", [WON]),
        ("Perdant;Gagnant\nBob;Ann", [WON]),
        ("Winner,Loser,Score\nAnn,Bob,2-0\nAnn,Bob,0-2\nAnn,Bob,1-1", [WON, WON, LEVEL]),
        ("Winner,Loser,Draw\nAnn,Bob,yes\nAnn,Bob,", [LEVEL, WON]),
        ("Winner,Loser,Result\nAnn,Bob,draw", [LEVEL]),
        ("White,Black,Result\nAnn,Bob,1-0\nAnn,Bob,0 – 1\nAnn,Bob,½-½", [WON, LOST, LEVEL]),
        ("White,Black,Result\nAnn,Bob,1/2-1/2\nAnn,Bob,2:0\nAnn,Bob,1-1", [LEVEL, WON, LEVEL]),
        (
            "Blancs;Noirs;Résultat\nAnn;Bob;0,5-0,5\nAnn;Bob;nul\nAnn;Bob;Noirs",
            [LEVEL] * 2 + [LOST],
        ),
        (
            "White,Black,Result\nAnn,Bob,1\nAnn,Bob,0\nAnn,Bob,0.5\nAnn,Bob,=",
            [WON, LOST, LEVEL, LEVEL],
        ),
        ("Home,Score,Away\nAnn,0-2,Bob", [LOST]),
        ("Player 1,Player 2,Winner\nAnn,Bob,bob\nAnn,Bob,Draw\nAnn,Bob,1", [LOST, LEVEL, WON]),
        ("Player A,Player B,Winner\nAnn,Bob,B\nAnn,Bob,Player 1", [LOST, WON]),
        ("Player 1,Player 2,Winner\nAnn Lee,Bob,Ann", ["Ann Lee 2 Bob 0"]),
        ("Player 1,Score 1,Player 2,Score 2\nAnn,1,Bob,0\nAnn,½,Bob,0.5", [WON, LEVEL]),
        ("Player 1,Result 1,Player 2,Result 2\nAnn,L,Bob,W\nAnn,D,Bob,D", [LOST, LEVEL]),
        ("Player,Score,Player,Score\nAnn,0,Bob,2", [LOST]),
        ("Joueur 1,Score 1,Joueur 2,Score 2\nAnn,2,Bob,0", [WON]),
        ("Player 1,Rank 1,Player 2,Rank 2\nAnn,2nd,Bob,1st", [LOST]),
        ("Player,Opponent,Result\nAnn,Bob,L\nAnn,Bob,Won", [LOST, WON]),
        ("Player,Opponent,Result\nAnn,Bob,W\nAnn,Bob,D\nBob,Ann,L\nBob,Ann,D", [WON, LEVEL]),
        ("Date,Player,Legs\n2026-02-07,Ann,2\n,Bob,0\n,Cat,1\n,Dan,1", [WON, "Cat 1 Dan 1"]),
        ("Players,Winner\nAnn v Bob,Bob", [LOST]),
        ("Joueur;Adversaire;Résultat\nAnn;Bob;V\nAnn;Bob;N\nAnn;Bob;D", [WON, LEVEL, LOST]),
        ("Blancs;Noirs;Résultat\nAnn;Bob;B\nAnn;Bob;N", [WON, LOST]),
        ("Home,Away,Result\nAnn,Bob,1\nAnn,Bob,X\nAnn,Bob,2", [WON, LEVEL, LOST]),
        ("Player,Opponent,Legs won\nAnn,Bob,1", [LEVEL]),
        ("Player,Opponent,Result\nAnn,Bob,2-0\nBob,Ann,2-0", [WON, "Bob 2 Ann 0"]),
        ("White,Pts.,Result,Pts.,Black\nAnn,1,1 - 0,1,Bob", [WON]),
        ("Player 1,Player 2,Winner,Score\nAnn,Bob,Bob,2-0\nAnn,Bob,Match nul,", [LOST, LEVEL]),
        ("White,Black,Result\nAnn,Bob,W 2-0\nAnn,Bob,.5-.5", [WON, LEVEL]),
        ("Winner,Loser,Result\nAnn,Bob,Resigned", [WON]),
        ("P1,S1,P2,S2,Result\nAnn,0,Bob,2,2-0\nAnn,1,Bob,1,confirmed", [LOST, LEVEL]),
    ],
)
def test_matches_in_any_shape(sheet, expected):
    assert read(sheet)[0] == expected


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Player 1,Score 1,Player 2,Score 2,Winner\nAnn,12,Bob,12,Bob", ["Ann 0 (12) Bob 1 (12)"]),
        ("Player 1,Score 1,Player 2,Score 2,Winner\nAnn,12,Bob,12,", ["Ann 0.5 (12) Bob 0.5 (12)"]),
        ("P1,S1,Win 1,P2,S2,Win 2\nAnn,9,,Bob,9,x", ["Ann 0 (9) Bob 1 (9)"]),
        ("Winner,Score,Loser,Score\nAnn,9,Bob,9", ["Ann 1 (9) Bob 0 (9)"]),
        ("Winner,Loser,Score\nAnn,Bob,14-9", ["Ann 1 (14) Bob 0 (9)"]),
        ("White,Black,Result\nAnn,Bob,0-1\nAnn,Bob,½-½", ["Ann 0 Bob 1", "Ann 0.5 Bob 0.5"]),
        ("P1,P2,P3,Scores\nAnn,Bob,Cat,9-14-12", ["Ann 0 (9) Bob 2 (14) Cat 1 (12)"]),
        ("P1,P2,P3,Winner\nAnn,Bob,Cat,Ann & Cat", ["Ann 1.5 Bob 0 Cat 1.5"]),
        ("P1,Rank 1,P2,Rank 2,P3,Rank 3\nAnn,3,Bob,=1,Cat,=1", ["Ann 0 Bob 1.5 Cat 1.5"]),
        ("1st,2nd,3rd\nAnn,Bob,Cat\nBob,Ann,", ["Ann 2 Bob 1 Cat 0", "Bob 1 Ann 0"]),
        ('Winner,Losers\nAnn,"Bob, Cat"', ["Ann 2 Bob 0.5 Cat 0.5"]),
        ("P1,S1,Win 1,P2,S2,Win 2\nAnn,,,Bob,9,1", ["Ann 0 Bob 1"]),
        ("Match,Player,Result\n1,Ann,2\n1,Bob,1\n1,Cat,3", ["Ann 1 Bob 2 Cat 0"]),
        ("ID,Table,Player,Score\n1,1,Ann,5\n2,1,Bob,3", ["Ann 1 (5) Bob 0 (3)"]),
        (
            "Date,Player,Score\n2026-02-07,Ann,5\n,Bob,3\n2026-02-07,Cat,1\n,Dan,2",
            ["Ann 1 (5) Bob 0 (3)", "Cat 0 (1) Dan 1 (2)"],
        ),
        (
            "Date,Game,P1,S1,P2,S2,Pos 1,Pos 2,Heure,Tie\n"
            "2026-02-07,Wooly Bully,Ann,9,Bob,8,4,3,soir,1",
            ["Ann 1 (9) Bob 0 (8)"],
        ),
        ("Winner,Runner-up\nAnn,Bob", ["Ann 1 Bob 0"]),
        ('Players,Winner\n"Ann, Bob, Cat",Cat', ["Ann 0.5 Bob 0.5 Cat 2"]),
        ("P1,S1,P2,S2,P3,S3\nAnn,9,BYE,0,Cat,3", ["Ann 1 (9) Cat 0 (3)"]),
        (
            "Match,Name,Score,Winner\n1,Ann,9,no\n2,Cat,3,yes\n1,Bob,9,yes\n2,Ann,1,no",
            ["Ann 0 (9) Bob 1 (9)", "Cat 1 (3) Ann 0 (1)"],
        ),
        (
            "Date,Player,Place\n"
            + "".join(f"2026-02-07,{each}\n" for each in ("Ann,1", "Bob,2", "Cat,1", "Dan,2")),
            ["Ann 1 Bob 0", "Cat 1 Dan 0"],
        ),
        (
            "Round,Table,Player,Points\n1,1,Ann,5\n,,Bob,6\n2,1,Cat,7\n,,Dan,2",
            ["Ann 0 (5) Bob 1 (6)", "Cat 1 (7) Dan 0 (2)"],
        ),
    ],
)
def test_tables_in_any_shape(sheet, expected):
    assert read(sheet, WOOLY)[0] == expected


def play_log(*plays):
    seat = ("username", "name", "startposition", "color", "score", "new", "rating", "win")
    head = ["play ID", "game ID", "game name", "date", "quantity", "incomplete", "comments"]
    rows = [head + [f"player {n} {each}" for n in range(1, 9) for each in seat]]
    for number, (game, incomplete, *players) in enumerate(plays):
        rows.append([number, 7, game, "2026-02-07", 1, incomplete, "Fun"])
        for username, name, score, win in players:
            rows[-1] += [username, name, "", "red", score, 0, 0, win]
    return "\n".join(",".join(map(str, each)) for each in rows)


def test_a_log_of_many_games_is_offered_without_the_others():
    log = play_log(
        ("Go", 0, ("", "Ann", -4, 0), ("", "Bob", "B+R", 1)),
        ("Wooly Bully", 0, ("ann9", "Ann", 12, 0), ("bob7", "", 12, 1)),
        ("Wooly Bully", 1, ("ann9", "Ann", 3, 0), ("", "Cat", 1, 0)),
        ("La Guerre des Moutons", 0, ("", "Ann", "", ""), ("", "Cat", "", 1)),
        ("Wooly Bully", 0),
        ("Wooly Bully", 0, ("", "Ann", "", 0), ("", "Cat", "", 0)),
    )
    with pytest.raises(Question, match=r"Row 2: 'Go' is not one of.*can be skipped: 'Go' \(1\)"):
        read(log, "")
    results, notes = read(log, "", skip_other_games=True)
    assert results == ["Ann 0 (12) bob7 1 (12)", "Ann 0 Cat 1"]
    assert [each["row"] for each in notes.as_json()["skipped"]] == [2, 4, 6, 7]
    assert {"comments", "player 1 color", "player 8 rating"} <= set(notes.unread)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Cat,BYE,2-0", "not a player"),
        ("(exempt),Cat,", "not a player"),
        ("Cat,Bye (odd number),2-0", "not a player"),
        ("Cat,No show,2-0", "not a player"),
        ("Cat,--,2-0", "not a player"),
        ("Cat,-,1-0", "two players"),
        ("Cat,,", "two players"),
        ("Cat,Dan,", "no result"),
        ("Cat,Dan,*", "no result"),
        ("Cat,Dan,0-0", "no result"),
        ("Cat,Dan,+/-", "forfeit"),
        ("Cat,Dan,1-0 ff", "forfeit"),
        ("White,Black,Result", "repeats the headings"),
        (",,,Tea break", "nothing in the columns"),
    ],
)
def test_a_row_with_nothing_to_rate_is_skipped_and_says_why(row, why):
    results, notes = read(f"White,Black,Result,Notes\nAnn,Bob,2-0\n{row}\n")
    [skipped] = notes.as_json()["skipped"]
    assert (results, skipped["row"], notes.unread) == ([WON], 3, ["Notes"])
    assert why in skipped["why"]


@pytest.mark.parametrize(
    ("sheet", "game", "said"),
    [
        ("P1,S1,P2,S2\nAnn,1,Bob,0", WOLF, "Row 2: 1 and 0, or ½ each, are match points"),
        ("Winner,Loser\nAnn,Bob", WOLF, "a win counts as 2–0"),
        ("P1,S1,P2,S2,Winner\nAnn,1,Bob,1,Ann", WOLF, "rated on the legs won"),
        ("P1,S1,P2,S2,Winner\nAnn,2,Bob,0,the dog", WOLF, "the other columns decide"),
        ("P1,S1,P2,S2,Winner\nAnn,5,Bob,5,Ann", WOOLY, "the winner that is named comes first"),
        ("Date,Winner,Loser\n3/4/2026,Ann,Bob\n30/4/2026,Ann,Bob", WOLF, "the day first"),
        ('Winner,Loser,Notes\nAnn,Bob,"Close, but\n\nlong"', WOLF, "several lines"),
    ],
)
def test_a_reading_that_was_chosen_is_said(sheet, game, said):
    assert said in " ".join(sentences(read(sheet, game)[1].readings))


@pytest.mark.parametrize(
    ("sheet", "game", "cause"),
    [
        ("P1,S1,P2,S2,Winner\nAnn,9,Bob,3,Bob", WOOLY, "Row 2: who won does not agree"),
        ("P1,S1,P2,S2,Result\nAnn,2,Bob,0,draw", WOLF, "Row 2: who won does not agree"),
        ("P1,P2,Winner\nAnn,Bob,Cat", WOOLY, "Row 2: 'Cat' does not say who won"),
        ("White,Black,Result\nAnn,Bob,3-1", WOLF, "must add up to 2"),
        ("White,Black,Result\nAnn,Bob,2", WOLF, "does not say who won"),
        ("White,Black,Result,Winner\nAnn,Bob,W,Bob", WOLF, "different winners"),
        ("Player 1,Player 2,Goals\nAnn,Bob,2-0", WOLF, "Not known: Goals"),
        ("Winner,Loser\nAnn,Bob", "", "which game"),
        ("Winner,Loser\nAnn,Bob", "Chess", "'Chess' is not one of"),
        ("Match,Name,Score\n" + "".join(f"1,P{n},1\n" for n in range(12)), WOOLY, "is for 2 or 3"),
    ],
)
def test_what_cannot_be_told_is_refused(sheet, game, cause):
    with pytest.raises(Refused, match=cause):
        read(sheet, game)


@pytest.mark.parametrize(
    ("cell", "order", "scores"),
    [
        ("14-Sep", "dmy", (14, 9)),
        ("14-Sep", "mdy", (9, 14)),
        ("14-sept.", "dmy", (14, 9)),
        ("Sep-14", "dmy", (9, 14)),
        ("Feb-00", "mdy", (2, 0)),
        ("03/12/2026", "mdy", (3, 12)),
        (date(2026, 9, 14), "dmy", (14, 9)),
        (date(2000, 2, 1), "dmy", (2, 0)),
        (date(2030, 9, 1), "dmy", (9, 30)),
        (46279, "mdy", (9, 14)),
    ],
)
def test_a_score_that_became_a_date_is_asked_about(cell, order, scores):
    sheet = workbook([["White", "Black", "Score"], ["Ann", "Bob", cell]])
    with pytest.raises(Question, match="Row 2: a spreadsheet has turned the score into the date"):
        read(sheet, WOOLY)
    [line], _notes = read(sheet, WOOLY, score_order=order)
    assert line.split()[2::3] == [f"({each})" for each in scores]


def test_a_score_that_became_a_time_is_read_back():
    assert read(workbook([["White", "Black", "Score"], ["Ann", "Bob", time(2)]]))[0] == [WON]


def test_a_missing_date_is_asked_for_and_a_gap_is_filled_only_if_wanted():
    with pytest.raises(Question, match="when the games were played"):
        read("Winner,Loser\nAnn,Bob", day="")
    sheet = "Date,Winner,Loser\n7 février 2026,Ann,Bob\n,Ann,Bob"
    with pytest.raises(Refused, match="Row 3: there is no date"):
        read(sheet, day="")
    assert read(sheet, day="", fill_down=True)[0] == [WON, WON]


@pytest.mark.slow
def test_a_first_row_with_a_word_that_could_be_a_heading_is_not_lost():
    columns = {"1": "date", "2": "player 1", "3": "player 2", "4": "result"}
    assert read("2026-02-07,Ann,Bob,Win\n2026-02-07,Ann,Bob,Loss", columns=columns)[0] == [
        WON,
        LOST,
    ]
