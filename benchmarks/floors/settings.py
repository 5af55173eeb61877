from merlouf_site.settings import *  # noqa: F403
from merlouf_site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.floors"]
ROOT_URLCONF = "benchmarks.floors.urls"
CELERY_IMPORTS = ["benchmarks.floors.tasks"]
