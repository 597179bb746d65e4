"""The API's routes, its description, and the page that shows that."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.errors import ValidationError

from games.rules.errors import Refused
from sheepclub.api import acting, arranging, reading  # noqa: F401 (they add their operations)
from sheepclub.api.access import PersonalToken, bad_fields, refusal, router


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        for operation in (each for path in schema["paths"].values() for each in path.values()):
            if hasattr(reading, operation["operationId"]):
                # The token is optional.
                operation["security"] = [{}, {"PersonalToken": []}]
        return schema


api = Api(title="Sheepclub", version="1", urls_namespace="api", docs_url=None, auth=PersonalToken())
api.add_exception_handler(Refused, refusal)
api.add_exception_handler(ValidationError, bad_fields)
api.add_router("", router)


def docs(request: HttpRequest) -> HttpResponse:
    """Our own page, since Swagger UI and Redoc need the inline styles that the site forbids."""
    schema = api.get_openapi_schema()
    operations = [
        each
        | {
            "method": method.upper(),
            "path": path,
            "parameters": [
                (p["name"], _kind(p["schema"]), p.get("description", ""))
                for p in each["parameters"]
            ],
            "body": _content(each.get("requestBody", {})),
            "answer": _content(each["responses"][min(each["responses"])]),
        }
        for path, methods in schema["paths"].items()
        for method, each in methods.items()
    ]
    shapes = {
        name: [
            (key, _kind(field), field.get("description", ""))
            for key, field in shape["properties"].items()
        ]
        for name, shape in sorted(schema["components"]["schemas"].items())
        if "per_page" not in shape["properties"]
    }
    return render(request, "api.html", {"operations": operations, "shapes": shapes})


def _content(part: dict[str, Any]) -> str:
    return _kind(part["content"]["application/json"]["schema"]) if "content" in part else ""


def _kind(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if choices := schema.get("enum") or [*map(_kind, schema.get("anyOf", ()))]:
        return " | ".join(choices)
    return (
        f"[{_kind(schema['items'])}]"
        if "items" in schema
        else schema.get("format") or schema.get("type", "any")
    )
