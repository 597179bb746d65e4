"""A whole club night, over real sockets, on each set-up."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.club import GAME
from tests.support.visitor import TOURNAMENT, table_rows


def play_tournament(member, path, topic):
    """Wait to be called, as the page does, and play every match at random."""
    chance, matches = Random(member.name), {}
    with member.socket(f"/ws/pages/?topic={topic}") as news:
        while "Final standings" not in member.page(path):
            if match_path := member.current_match():
                with member.open_match(match_path) as socket:
                    matches[match_path] = socket.play_to_the_end(chance)
            else:
                news.wait_for("changed")
    return matches


def ratings_after(matches):
    """The published formula, written out apart from the product's own."""
    ratings = {}
    for match in matches:
        before = [ratings.get(player["name"], 1500) for player in match["players"]]
        for player, own, other in zip(match["players"], before, before[::-1], strict=True):
            expected = 1 / (1 + 10 ** ((other - own) / 400))
            ratings[player["name"]] = own + 40 * (player["game_points"] - 2 * expected)
    return ratings


def test_nine_players_play_four_rounds_with_one_no_show(site):
    members = [site.sign_up(f"Player {number}") for number in range(1, 10)]
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | {"grace_0": 12})
    for member in members:
        member.submit(f"{path}join/")
    absent = members.pop(2)
    topic = re.search(r'data-topics="(.*?)"', absent.page(path))[1]

    with ThreadPoolExecutor(len(members)) as pool:
        playing = [pool.submit(play_tournament, member, path, topic) for member in members]
        site.organiser.submit(f"{path}rounds/1/start/")
        by_path = {key: match for each in playing for key, match in each.result().items()}

    matches = [by_path[key] for key in sorted(by_path, key=lambda key: int(key.split("/")[2]))]
    assert Counter(match["status"] for match in matches) == {"finished": 15, "forfeited": 1}
    pairs = [frozenset(player["name"] for player in match["players"]) for match in matches]
    assert len(set(pairs)) == 16

    match_points, game_points = Counter({"Player 9": 1}), Counter({"Player 9": 2})
    for player in (player for match in matches for player in match["players"]):
        match_points[player["name"]] += player["game_points"] / 2
        game_points[player["name"]] += player["game_points"]
    rows = table_rows(absent.page(path), "standings")
    shown = [(row[1], *(float(cell.replace("½", ".5")) for cell in row[2:])) for row in rows]
    assert shown[-1][:2] == ("Player 3 Absent", 0)
    assert {name: won for name, won, *_deciding in shown[:-1]} == {
        member.name: match_points[member.name] for member in members
    }
    # The page leaves out a tie-break that separates nobody.
    listed = site.json("standings", path.split("/")[2])[:-1]
    assert {each["name"]: (each["points"], each["tiebreaks"]["GP"]) for each in listed} == {
        member.name: (match_points[member.name], game_points[member.name]) for member in members
    }
    assert [row[1:] for row in shown] == sorted((row[1:] for row in shown), reverse=True)

    ladder = {row["name"]: row["rating"] for row in site.json("ladder", GAME)}
    played = [match for match in matches if match["status"] == "finished"]
    assert ladder == pytest.approx(ratings_after(played))
