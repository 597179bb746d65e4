"""For a site that a test starts: its own settings, less two costs that no test is about."""

import gc

from sheepclub.settings import *  # noqa: F403

# The second reads the passwords in released backups.
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
gc.set_threshold(50_000)
