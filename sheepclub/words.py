"""The translations that scripts use, under an address that lets a browser keep them."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.i18n import JavaScriptCatalog

A_YEAR = 365 * 24 * 3600

_catalog = JavaScriptCatalog.as_view(packages=["sheepclub"])


@cache
def versions() -> dict[str, str]:
    """By language."""
    compiled = sorted(settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES/djangojs.mo"))
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in compiled)).hexdigest()[:12]
    return {code: f"{code}.{digest}" for code, _name in settings.LANGUAGES}


def words(request: HttpRequest) -> HttpResponseBase:
    for language, version in versions().items():
        if request.GET.get("v") == version:
            with translation.override(language):
                response = _catalog(request)
            patch_cache_control(response, max_age=A_YEAR, immutable=True)
            response.headers["Content-Language"] = language
            return response
    return _catalog(request)


def words_version(request: HttpRequest) -> dict[str, str]:
    return {"words_version": versions().get(translation.get_language() or "", "")}
