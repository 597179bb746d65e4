from games.play.models import Match
from games.ratings.models import Rating
from tests.support.club import NOW, after, new_match, play_leg, rate


def ratings():
    return {each.member.name: each.shown for each in Rating.objects.exclude(results=0)}


def correct(client, path, verdict):
    version = client.get(path).context["form"].initial["version"]
    return client.post(path, {"verdict": verdict, "version": version})


def test_an_imported_result_is_listed_corrected_and_voided(client, organiser, ann, bob, cat):
    first = rate({ann.pk: 2, bob.pk: 0}, NOW)
    rate({ann.pk: 1, cat.pk: 1}, after(60))
    client.force_login(organiser)
    button = f"/results/rated/{first.pk}/correct/"
    assert button in client.get(f"/members/{bob.pk}/results/").text
    path = client.post(button).url
    assert client.post(button).url == path
    assert "is not a result" in correct(client, path, "3-0").text
    correct(client, path, "0-2")
    assert ratings() == {"Ann": 1465, "Bob": 1540, "Cat": 1495}
    correct(client, path, "void")
    assert ratings() == {"Ann": 1500, "Cat": 1500}


def test_only_an_organiser_who_has_seen_a_friendlys_result_changes_it(client, organiser, ann, bob):
    match = new_match(ann, bob)
    for _leg in range(2):
        play_leg(match, ann)
    path = f"/matches/{match.pk}/correct/"
    client.force_login(bob)
    assert client.post(path, {"verdict": "void", "version": match.version}).status_code == 403
    client.force_login(organiser)
    assert "has just changed" in client.post(path, {"verdict": "void", "version": 0}).text
    assert Match.objects.get().status == "finished"


def test_a_voided_import_is_found_again_and_rated_on_its_own_day(client, organiser, ann, bob, cat):
    first = rate({ann.pk: 2, bob.pk: 0}, NOW)
    rate({ann.pk: 1, cat.pk: 1}, after(60))
    before = ratings()
    client.force_login(organiser)
    path = client.post(f"/results/rated/{first.pk}/correct/").url
    correct(client, path, "void")
    assert "/results/void/" in client.get("/results/rated/").text
    assert path in client.get("/results/void/").text
    correct(client, path, "2-0")
    assert (ratings(), path in client.get("/results/void/").text) == (before, False)
