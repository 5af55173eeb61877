"""Every setting comes from the environment or `.env`, and has a safe default. See docs/settings.md."""

from pathlib import Path

import environ
from platformdirs import user_data_path

ROOT = Path(__file__).resolve().parent.parent
env = environ.Env()

MERLOUF_HOME = Path(env.str("MERLOUF_HOME", str(user_data_path("merlouf"))))
MERLOUF_URL = env.str("MERLOUF_URL", "http://localhost:8000").rstrip("/")
MERLOUF_ADDRESS = env.str("MERLOUF_ADDRESS", "merlouf@localhost")
MERLOUF_BOX = env.str("MERLOUF_BOX", "")
MERLOUF_MIN_PHASE_SECONDS = env.int("MERLOUF_MIN_PHASE_SECONDS", 60)
MERLOUF_RATE_LIMITS = env.bool("MERLOUF_RATE_LIMITS", True)
MERLOUF_OPEN_SIGN_UP = env.bool("MERLOUF_OPEN_SIGN_UP", True)

SECRET_KEY = env.str("SECRET_KEY", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
ROOT_URLCONF = "merlouf_site.urls"
INSTALLED_APPS = [
    "games",
    "notifications",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": MERLOUF_HOME / "merlouf.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "games.Player"
STATIC_URL = "/static/"

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
# Each catalogue lives beside the code that it translates.
LOCALE_PATHS = sorted(path for app in ("games", "notifications") for path in (ROOT / app).rglob("locale"))
