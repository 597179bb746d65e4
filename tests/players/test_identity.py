"""The club's crest, colour, words and pages, and everywhere that they are carried."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from games.notices.actions import mailing, telling
from games.players import colours, pictures
from games.players.markup import markdown
from games.players.models import Club, ClubPage, Picture
from tests.support.events import Hall
from tests.support.notices import signed_in
from tests.support.paths import ROOT
from tests.support.pictures import opened, picture

LOOK = {"accent": "#FFEE00", "welcome": "**Hello**", "meets": "Fridays <b>", "contact": "a@b.org"}
PAGE = {"title": "Fees & rules", "text": "# Fees", "revision": 0}


def upload(content):
    return SimpleUploadedFile("crest.png", content)


@pytest.fixture
def desk(organiser):
    return signed_in(organiser)


@pytest.fixture
def crest(desk):
    desk.post("/desk/club/look/", LOOK | {"new_crest": upload(picture((2000, 1000), "JPEG"))})
    return f"/club/crest/{Club.objects.get().crest_id}.png"


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x00\x00\x00")
@example(b"\xff\xff\x00")
@example(b"\x00\x00\xff")
def test_any_accent_keeps_its_contrast_with_the_stylesheets_colours(channels):
    sheet, palette = (
        (ROOT / "static/css/base.css").read_text(),
        colours.palette(f"#{channels.hex()}"),
    )
    for index, shades in enumerate((palette.light, palette.dark)):

        def named(name, index=index):
            return re.sub("^#fff$", "#ffffff", re.findall(rf"--{name}: (#\w+)", sheet)[index])

        grounds = map(named, ("paper", "card", "wash", "gold-wash", "red-wash", "on-accent"))
        pairs = [(shades.accent, each) for each in (*grounds, shades.wash)]
        pairs += [(named(each), shades.wash) for each in ("ink", "soft", "red", "good")]
        pairs += [(colours.GOLD, each) for each in (shades.bar, palette.night)]
        assert min(colours.contrast(*each) for each in pairs) >= 4.5


def test_the_look_is_on_pages_the_projector_print_and_the_icon(crest, desk, organiser, client):
    Hall(organiser, 2).start()
    for path in ("/", "/tournaments/cup/projector/", "/tournaments/cup/print/slips/"):
        page = desk.get(path).text
        assert crest in page
        assert "/club/colours/ffee00.css" in page
    shades = colours.palette("#ffee00").light
    assert shades.accent in client.get("/club/colours/ffee00.css").text
    assert opened(client.get(crest).content).size == (512, 256)
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["theme_color"] == shades.bar
    for icon in manifest["icons"]:
        assert "{}x{}".format(*opened(client.get(icon["src"]).content).size) == icon["sizes"]
        assert icon["src"].startswith(crest[:-4])
    home = client.get("/").text
    assert all(each in home for each in ("<strong>Hello", "Fridays &lt;b&gt;", "mailto:a@b.org"))
    assert client.get("/api/v1/club").json()["crest"] == crest


def test_mail_carries_the_crest_inside_it_and_names_stay_text(crest, organiser, inbox):
    telling.tell([organiser], "appointed", "/", timezone.now(), who="<i>Ann</i>")
    mailing.sweep()
    [mail] = inbox()
    assert "<i>Ann</i>" in mail.get_body(["plain"]).get_content()
    html = mail.get_body(["html"]).get_content()
    assert "&lt;i&gt;Ann" in html
    [part] = (each for each in mail.walk() if each.get_content_maintype() == "image")
    assert f'src="cid:{part["Content-ID"].strip("<>")}"' in html


def test_a_picture_is_drawn_afresh_upright_and_without_what_was_hidden_in_it():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "12 Secret Street"})
    sent = picture((3000, 1500), "JPEG", exif=exif) + b"<script>"
    for read, size in ((pictures.read_crest, (256, 512)), (pictures.read_photo, (700, 1400))):
        kept = read(sent).content
        assert opened(kept).size == size
        assert not re.search(b"Secret|<script>", kept)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (lambda: picture()[:100], "damaged"),
        (lambda: picture(kind="TIFF"), "not a PNG"),
        (lambda: picture((6000, 6000), mode="1", colour=0), "at most 30 megapixels"),
        (lambda: picture((400, 2)), "too narrow"),
        (lambda: picture() + bytes(pictures.MAX_BYTES), "at most 10 MB"),
    ],
)
def test_a_bad_picture_is_refused_and_nothing_is_lost(crest, desk, content, cause):
    page = desk.post("/desk/club/look/", LOOK | {"meets": "Now", "new_crest": upload(content())})
    assert cause in page.text
    assert 'value="Now"' in page.text
    assert desk.get(crest).status_code == 200


def test_a_crest_stays_until_it_is_removed(crest, desk):
    desk.post("/desk/club/look/", LOOK)
    assert desk.get(crest).status_code == 200
    desk.post("/desk/club/look/", LOOK | {"removes_crest": "on"})
    assert (desk.get(crest).status_code, Picture.objects.count()) == (404, 0)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<a href="/" onclick="x">a</a>',
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&#58;alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
    ],
)
def test_markdown_lets_no_html_or_script_through(text):
    assert set(re.findall(r"<(\w+)", markdown(text))) == {"p"}


def test_markdown_loads_nothing_from_elsewhere_and_keeps_to_the_pages_policy():
    html = markdown("# A\n![b](https://example.org/b.png)\n\n| c |\n|--:|\n| d |")
    assert "<h2>A</h2>" in html
    assert "<td>d</td>" in html
    assert "<img" not in html
    assert '<p><a href="https://example.org/b.png">b</a></p>' in html
    assert "<b>" not in markdown("![<b>](/a)")


@pytest.mark.parametrize(
    ("route", "field", "value"),
    [
        ("club-identity", "meets", "Fridays"),
        ("club-settings", "name", "New"),
        ("rating-settings", "k", 33),
    ],
)
def test_settings_that_were_opened_before_another_save_are_refused(desk, route, field, value):
    path = reverse(route)
    form = desk.get(path).context["form"]
    opened = {each.name: each.value() for each in form if each.value() is not None}
    assert desk.post(path, opened | {field: value}).status_code == 302
    assert f"someone has changed: {form[field].label}." in desk.post(path, opened).text
    assert desk.get(path).context["form"][field].value() == value


def test_a_page_keeps_its_address_and_a_stale_or_second_save_changes_nothing(desk, client):
    path = desk.post("/desk/club/pages/new/", PAGE).url
    assert "already a page called" in desk.post("/desk/club/pages/new/", PAGE).text
    edit = "/desk/club/pages/fees-rules/edit/"
    desk.post(edit, PAGE | {"title": "Costs", "revision": 1})
    stale = desk.post(edit, PAGE | {"text": "My long draft", "revision": 1}).text
    assert "someone has changed" in stale
    assert "My long draft" in stale
    assert "Costs" in client.get(path).text
    assert ClubPage.objects.get().text == "# Fees"


def test_a_page_for_members_and_its_picture_reach_nobody_else(desk, client, ann):
    sent = PAGE | {"is_for_members": "on", "new_picture": upload(picture())}
    path = desk.post("/desk/club/pages/new/", sent).url
    source = re.search(r'src="(/club/pages/[^"]+)"', signed_in(ann).get(path).text)[1]
    assert signed_in(ann).get(source)["Content-Type"] == "image/webp"
    assert client.get(path).url == f"/sign-in/?next={path}"
    assert client.get(source).status_code == 404
    assert not any(
        "Fees" in client.get(each).text for each in ("/", "/club/", "/api/v1/club/pages")
    )
    desk.post("/desk/club/pages/fees-rules/delete/")
    assert not Picture.objects.exists()


def test_first_steps_are_ticked_off_and_then_go(desk, organiser):
    def done():
        steps = re.search(r'id="first-steps".*?</section>', desk.get("/desk/").text, re.DOTALL)
        return steps and steps[0].count("tag good")

    assert done() == 0
    desk.post("/desk/club/look/", LOOK)
    assert done() == 2
    Hall(organiser, 1)
    assert done() is None


def test_the_roll_of_honour_names_each_finished_events_winners(organiser, client):
    Hall(organiser, 4, format="knockout").play_out()
    Hall(organiser, 0, name="Not yet")
    [honour] = client.get("/api/v1/club/honours").json()["items"]
    assert (honour["name"], honour["winners"]) == ("Cup", ["P1"])
    assert "P1" in client.get("/club/honours/").text
