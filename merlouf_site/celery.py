"""The Celery app. Its messages are wake-ups alone: the database holds the work, and sweeps find what was lost."""

from typing import Any

from celery import Celery, signals
from django.conf import settings


def broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        options = {"socket_connect_timeout": 2, "socket_timeout": 5}
        return {"broker_url": settings.REDIS_URL, "broker_transport_options": options}
    folder = settings.MERLOUF_HOME / "broker"
    (messages := folder / "messages").mkdir(parents=True, exist_ok=True)
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "merlouf_site.broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(messages),
            "data_folder_out": str(messages),
            "control_folder": str(folder / "control"),
            "polling_interval": 0.02,
        },
    }


app = Celery("merlouf")
app.conf.update(
    broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="game",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery sets up logs of its own unless this signal has a receiver."""
