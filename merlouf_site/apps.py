from django.apps import AppConfig

import merlouf_site.celery  # noqa: F401 - every process sends its wake-ups through this app


class SiteConfig(AppConfig):
    name = "merlouf_site"
