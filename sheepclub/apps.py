from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext

from games.rules.words import translate_with
from sheepclub.converters import IdConverter


class SheepclubConfig(AppConfig):
    name = "sheepclub"

    def ready(self) -> None:
        # Importing it makes it the app that every shared task belongs to.
        import sheepclub.celery  # noqa: F401

        register_converter(IdConverter, "id")
        translate_with(gettext)
        autodiscover_modules("regions")
        from sheepclub import audiences

        audiences.declare()
