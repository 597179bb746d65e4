from tests.support.two_webs import copied_to


def test_a_message_crosses_processes_once_and_reaches_no_spectator(two_webs):
    site, other, _redis = two_webs
    site.found_club()
    ann, bob, cat = map(site.sign_up, ("Ann", "Bob", "Cat"))
    path = f"/ws{ann.challenge(bob)}thread/"
    with (
        ann.socket(path) as here,
        copied_to(other, bob).socket(path) as there,
        copied_to(other, cat).socket(path) as spectator,
    ):
        assert [each.wait_for("thread")["messages"] for each in (here, there)] == [[], []]
        for key, text in (("a", "Tuesday?"), ("a", "Tuesday?"), ("b", "Or Friday")):
            here.send(type="say", key=key, text=text)
            here.wait_for("ack")
        heard = [there.wait_for("said")["message"]["text"] for _message in range(2)]
        assert heard == ["Tuesday?", "Or Friday"]
        spectator.send(type="sync")
        assert spectator.wait_for("said", "thread", "error")["code"] == "not-seated"
