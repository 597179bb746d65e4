"""The site's own settings, with a scratch data folder and nothing from the caller's environment."""

import atexit
import gc
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SHEEPCLUB_URL", "SHEEPCLUB_SECRET_KEY"):
    os.environ.pop(name, None)
os.environ["SHEEPCLUB_DATA"] = tempfile.mkdtemp(prefix="sheepclub-tests-")
atexit.register(shutil.rmtree, os.environ["SHEEPCLUB_DATA"], ignore_errors=True)

from sheepclub.settings import *  # noqa: E402, F403
from sheepclub.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = True
gc.set_threshold(50_000)
