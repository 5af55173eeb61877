"""The pages that say no."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import Refusal, TooMany
from games.limits import MAX_BODY_BYTES

HEADINGS = {
    400: gettext_lazy("The gnomes are puzzled"),
    403: gettext_lazy("This door is locked"),
    404: gettext_lazy("Nothing in this room"),
    409: gettext_lazy("Things have moved on"),
    413: gettext_lazy("Too heavy to carry"),
    429: gettext_lazy("Not so fast"),
    500: gettext_lazy("A spell has backfired"),
}


def error_page(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    return render(request, "web/refusal.html", _context(status, reason), status=status)


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = error_page(request, refusal.status, refusal.reason)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_seconds
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    reason = _("The limit is %(most)d KB a request.") % {"most": MAX_BODY_BYTES // 1000}
    return error_page(request, 413, reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    return _bare_page(400, _("We could not make sense of this request, so nothing was changed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("You are not allowed to see this page."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("This form has expired, or cookies are off. Nothing was changed: go back, reload and send it again.")
    return error_page(request, 403, advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, _("There is no such page. Another brotherhood may have got here first."))


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare_page(500, _("The fault is ours, and it is in the host’s log. Please try again in a moment."))


def _bare_page(status: int, reason: str) -> HttpResponse:
    """Reads neither the request nor the database: either may be what failed."""
    return HttpResponse(render_to_string("web/refusal.html", _context(status, reason)), status=status)


def _context(status: int, reason: str) -> dict[str, object]:
    return {"status": status, "heading": HEADINGS.get(status, HEADINGS[400]), "reason": reason}
