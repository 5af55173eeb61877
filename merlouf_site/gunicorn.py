"""Gunicorn's settings for `merlouf web`. There is no access log, as links hold keys."""

wsgi_app = "merlouf_site.wsgi"
preload_app = True
worker_class = "gthread"
threads = 4
control_socket_disable = True
logconfig_dict = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "merlouf_site.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "gunicorn.error": {"level": "INFO", "propagate": True},
        "gunicorn.access": {"level": "ERROR", "propagate": False},
    },
}
