from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created

import merlouf_site.celery  # noqa: F401 - every process sends its wake-ups through this app
from merlouf_site.checks import fit_for_the_public, refuse_a_wrong_box
from merlouf_site.connections import limit_silence


class SiteConfig(AppConfig):
    name = "merlouf_site"

    def ready(self) -> None:
        refuse_a_wrong_box()
        checks.register(fit_for_the_public, deploy=True)
        connection_created.connect(limit_silence)
