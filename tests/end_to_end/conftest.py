import pytest

from tests.support.site import Site


@pytest.fixture(scope="module", params=["embedded", "postgres-redis"])
def site(request, tmp_path_factory, smtp):
    """A running club. With Redis, `start` runs a real Celery worker and beat as processes."""
    variables = {"EMAIL_URL": smtp.url}
    if request.param == "postgres-redis":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres")()
        variables["REDIS_URL"] = request.getfixturevalue("redis_url")
    with Site(tmp_path_factory.mktemp("site"), **variables) as site:
        site.found_club()
        yield site


@pytest.fixture
def pair(site, request):
    return [site.sign_up(f"{name} {abs(hash(request.node.name))}") for name in ("Ann", "Bob")]
