"""The Celery app. Its messages are wake-ups alone: the database holds the work, and sweeps find what was lost."""

from typing import Any

from celery import Celery, Task, signals
from django.conf import settings
from django.db import close_old_connections

# Whatever waits on somebody else's server has a queue of its own, so that it never delays a match.
QUEUES = ("game", "mail", "push")
ROUTES = {
    "notifications.tasks.dispatch": {"queue": "mail"},
    "notifications.tasks.forward": {"queue": "push"},
}
PERIODS = {
    "notifications.tasks.dispatch": 5,
    "notifications.tasks.forward": 15,
}


def broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {
            "broker_url": settings.REDIS_URL,
            "broker_transport_options": {"socket_connect_timeout": 2, "socket_timeout": 5},
            "worker_prefetch_multiplier": 1,
        }
    return {
        "broker_url": "folder://localhost",
        "broker_transport": "merlouf_site.broker:Transport",
        "broker_transport_options": {"folder": str(settings.MERLOUF_HOME / "wake-ups")},
        "worker_prefetch_multiplier": 0,
    }


app = Celery("merlouf")
app.conf.update(
    broker(),
    # A tick that no worker took in time is dropped: the next one does the same work.
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 30)}}
        for task, seconds in PERIODS.items()
    },
    beat_scheduler="celery.beat:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue=QUEUES[0],
    task_ignore_result=True,
    task_publish_retry=False,
    task_routes=ROUTES,
    worker_enable_remote_control=False,
)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery sets up logs of its own unless this signal has a receiver."""


@signals.task_prerun.connect
def check_the_connection(task: Task, **_: Any) -> None:
    """A task keeps its thread's database connection, as a request does, unless that is broken or old."""
    if not task.request.is_eager:
        close_old_connections()
