"""Errors as RFC 9457 problem documents."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions

from games.errors import Refusal, TooMany

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 5


class FieldError(msgspec.Struct):
    field: str
    detail: str


class ProblemDocument(msgspec.Struct, omit_defaults=True):
    """`code` is for programs and `detail` for people. `suggestions` are order texts that are ready to send."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    line: str = ""
    suggestions: tuple[str, ...] = ()
    errors: tuple[FieldError, ...] = ()


def problem(status: int, code: str, detail: str, **more: Any) -> HttpResponse:
    document = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, code, _storable(detail), **more)
    return HttpResponse(msgspec.json.encode(document), status=status, content_type=MEDIA_TYPE)


def handle(error: Exception, context: object) -> HttpResponse | None:
    match error:
        case Refusal():
            errors = (FieldError(error.field, _storable(error.reason)),) if error.field else ()
            response = problem(
                error.status, error.code, error.reason, line=error.line, suggestions=error.suggestions, errors=errors
            )
            if isinstance(error, TooMany):
                response["Retry-After"] = str(error.retry_seconds)
        case exceptions.ValidationError():
            faults = tuple(_flatten(error.detail))
            detail = " ".join(f"{each.field}: {each.detail}" if each.field else each.detail for each in faults)
            response = problem(400, "invalid", detail, errors=faults)
        case exceptions.APIException():
            response = problem(error.status_code, error.default_code, str(error.detail))
            if challenge := getattr(error, "auth_header", None):
                response["WWW-Authenticate"] = challenge
        case OperationalError() | InterfaceError():
            logger.error("The database failed a request", exc_info=error)
            response = problem(503, "unavailable", _("The service is unavailable for a moment. Please try again."))
            response["Retry-After"] = str(RETRY_SECONDS)
        case _:
            return None
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return problem(404, "not_found", _("There is no such route. They are listed at /api/v1/docs/, and end with “/”."))


def _flatten(detail: Any, path: tuple[str, ...] = ()) -> Iterator[FieldError]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            yield from _flatten(value, path if key == "non_field_errors" else (*path, str(key)))
    elif isinstance(detail, list):
        for value in detail:
            yield from _flatten(value, path)
    else:
        yield FieldError(_storable(".".join(path)), _storable(str(detail)))


def _storable(text: str) -> str:
    """An error may quote half a surrogate pair, which JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()
