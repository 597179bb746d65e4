"""The ladder on a phone."""

from playwright.sync_api import expect


def win(path, winner, loser):
    with winner.open_match(path) as first, loser.open_match(path) as second:
        for leg in (1, 2):
            second.until(lambda leg=leg: second.game["leg"] == leg and second.game["turn"])
            first.until(lambda leg=leg: first.game["leg"] == leg and first.game["turn"])
            wolf, shepherds = (first, second) if first.game["view"]["legal"] else (second, first)
            wolf.play("@e3")
            shepherds.play("c1-b2")
            second.send(type="resign", leg=leg)
        first.until(lambda: first.match["status"] != "playing")


def test_one_tap_challenges_for_the_stake_that_a_win_then_brings(site, open_page):
    site.found_club()
    ann, bob = site.sign_up("Ann"), site.sign_up("Bob")
    win(ann.challenge(bob), ann, bob)
    phone = open_page("/ladders/", bob)
    button = phone.get_by_role("button", name="Challenge Ann")
    expect(button).to_be_in_viewport()
    expect(phone.get_by_role("button", name="Challenge Bob")).to_be_hidden()
    for_a_win = button.locator(".stake").inner_text().split()[0]
    button.tap()

    other = open_page("/", ann)
    expect(other.locator("#needs-me")).to_contain_text("10 min")
    other.get_by_role("button", name="Accept").click()
    phone.wait_for_url("**/matches/*/")
    win(ann.current_match(), bob, ann)
    expect(phone.locator("#near-seat .change")).to_have_text(for_a_win)
