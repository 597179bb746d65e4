from django.conf import settings
from django.template.loader import get_template


def test_every_template_compiles():
    (folder,) = settings.TEMPLATES[0]["DIRS"]
    paths = [each for each in folder.rglob("*") if each.is_file()]
    assert len(paths) > 100
    for path in paths:
        assert get_template(path.relative_to(folder).as_posix()).origin.name == str(path)


def test_no_template_has_a_line_that_the_formatter_could_not_break():
    (folder,) = settings.TEMPLATES[0]["DIRS"]
    lines = (
        (path, line) for path in folder.rglob("*.html") for line in path.read_text().split("\n")
    )
    assert [path.name for path, line in lines if len(line) > 200] == []
