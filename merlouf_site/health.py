from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils.log import log_response
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.actions import clock


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """A heartbeat proves the scheduler, the broker and a worker all at once."""
    try:
        parts = {"database": True, "worker": clock.worker_is_alive()}
    except Error:
        parts = {"database": False, "worker": False}
    response = JsonResponse(parts, status=200 if all(parts.values()) else 503)
    # Django would log an error for each 503, and every start has some.
    log_response("Health: %s", parts, response=response, request=request, level="info")
    return response
