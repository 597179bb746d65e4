"""How forms, static files and whole pages are put together."""

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Rewrites `import` lines to hashed names, so that modules can be cached for good.
    support_js_module_import_aggregation = True


class CompressPages(GZipMiddleware):
    """A hall shares one access point. Downloads are left alone, since they keep their length."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith(("text/html", "text/javascript"))
        # The API turns an error page into JSON afterwards.
        is_page &= not request.path.startswith("/api/")
        return super().process_response(request, response) if is_page else response
