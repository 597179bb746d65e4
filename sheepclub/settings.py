"""One set of settings for both set-ups. docs/hosting.md lists the variables that steer it."""

import os
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.functional import lazy
from environ import Env

from sheepclub import environment

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside this package; a checkout, beside it.
FROM_WHEEL = (PACKAGE / "assets").is_dir()
DATA_FOLDER = environment.data_folder()
REDIS_URL = environment.url_variable("REDIS_URL", "redis", "rediss")
SITE_URL = environment.site_url()
# Where `start` notes the address that it serves, for commands that print links.
ADDRESS_FILE = DATA_FOLDER / "address"

DEBUG = False
SECRET_KEY = lazy(environment.secret_key, str)()
# `start` adds the addresses that it listens on.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
# The addresses whose X-Forwarded-For and X-Forwarded-Proto are believed.
PROXIES = environment.proxies()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
if SESSION_COOKIE_SECURE and PROXIES:
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health/$", "^ready/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
# A club's other subdomains, and the browsers' preload list, are not this site's to commit.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Cookies ignore the port, so the default names would clash with other sites on one laptop.
SESSION_COOKIE_NAME = "sheepclub_session"
CSRF_COOKIE_NAME = "sheepclub_csrf"
SESSION_COOKIE_AGE = 180 * 24 * 3600
CSRF_FAILURE_VIEW = "sheepclub.views.form_expired"

INSTALLED_APPS = [
    "sheepclub",
    "tournaments",
    "games.study",
    "games.chat",
    "games.transfers",
    "games.play",
    "games.ratings",
    "games.notices",
    "games.players",
    "games.live",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "sheepclub.middleware.guard_and_log",
    "sheepclub.api.access.always_json",
    "sheepclub.middleware.DiskFullMiddleware",
    "sheepclub.middleware.catch_up_clocks",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sheepclub.rendering.CompressPages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.players.middleware.club_middleware",
    "games.players.middleware.MembersOnlyMiddleware",
    "games.play.middleware.adopt_visitors_games",
    "games.live.middleware.note_revision",
    "games.players.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "sheepclub.urls"
FORM_RENDERER = "sheepclub.rendering.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates" if FROM_WHEEL else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "sheepclub.words.words_version",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.live.templatetags.live",
                "games.players.templatetags.club",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.Member"
AUTHENTICATION_BACKENDS = ["games.players.backends.NameOrEmailBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_NAME, LANGUAGE_COOKIE_AGE = "sheepclub_language", SESSION_COOKIE_AGE
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "assets" if FROM_WHEEL else PACKAGE.parent / "static"]
STATIC_ROOT = DATA_FOLDER / "static"
STORAGES = {"staticfiles": {"BACKEND": "sheepclub.rendering.StaticStorage"}}
# WhiteNoise reads files synchronously, which Django remarks on for each one under ASGI.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

_email_url = environment.url_variable("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
MAIL_CONFIGURED = bool(_email_url)
if MAIL_CONFIGURED:
    globals().update(Env.email_url_config(_email_url))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or "sheepclub@localhost"
PUSH_SERVICES = environment.push_services()

CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    # Pub/sub, because the core layer's idle connections hit redis-py's socket time-out.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2, "retry": None},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
else:
    # One process needs no layer. The cache holds the counts of the limits, so it must keep them.
    CHANNEL_LAYERS = {}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    # With a scheme in the URL, Kombu would take its own transport.
    CELERY_BROKER_URL = "localhost"
    CELERY_BROKER_TRANSPORT = "sheepclub.serving.broker:Transport"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{
            name: {"level": environment.log_level()}
            for name in ("sheepclub", "games", "tournaments")
        },
        "django": {"handlers": [], "level": "ERROR"},
        # The visitor is told what to do, and a stray scanner should not fill the terminal.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
