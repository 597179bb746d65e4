"""How forms, static files and the parts of every page are put together."""

from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from whitenoise.storage import CompressedManifestStaticFilesStorage

from games.notices.queries import unseen
from games.play.engagements import engagements
from games.play.queries import casual_results, challenges_awaiting, with_stakes
from games.players.web import me


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Rewrites `import` lines to hashed names, so that modules can be cached for good.
    support_js_module_import_aggregation = True


def summons(request: HttpRequest) -> dict[str, Any]:
    """What needs the member now, which every page shows."""
    if not getattr(request, "user", None) or not request.user.is_authenticated:
        return {}
    here = request.GET.get("here", "") if request.path == reverse("summons") else request.path
    return {
        "unseen": SimpleLazyObject(lambda: unseen(me(request), here)),
        "engagements": SimpleLazyObject(lambda: engagements(me(request), timezone.now())),
        "challenges_awaiting": SimpleLazyObject(
            lambda: with_stakes(challenges_awaiting(me(request), timezone.now()), me(request))
        ),
        "results_awaiting": casual_results().filter(opponents__member=me(request)),
    }
