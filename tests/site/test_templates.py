from django.conf import settings
from django.template.loader import get_template


def test_every_template_compiles():
    (folder,) = settings.TEMPLATES[0]["DIRS"]
    paths = [each for each in folder.rglob("*") if each.is_file()]
    assert len(paths) > 100
    for path in paths:
        assert get_template(path.relative_to(folder).as_posix()).origin.name == str(path)
